/* The pages of help that are the same in every channel. */
#pragma once

#include "core/text/phrase.h"
#include "server/base/json.h"

/* The page on the first topic, golf word or command that follows `help`; or NULL. */
json_t *help_page(const struct phrase *words);
