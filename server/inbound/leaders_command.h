/* `leaders`, for golf and for side games. */
#pragma once

#include "core/text/phrase.h"
#include "server/inbound/show.h"

/* The answer to `words` if they name no period; else NULL. */
json_t *leaders_correct_period(const struct phrase *words);

/* For a struct showable. The argument is what follows the command's name. */
bool leaders_answer(struct message *message, const struct question *question);
