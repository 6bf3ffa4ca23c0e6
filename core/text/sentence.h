/* What surrounds a request, when it is written as to a person. The text is as Slack sends it. */
#pragma once

#include <stdbool.h>

#include "core/text/markup.h"

/* What is left without a greeting or `/wordle` before it, and without `please` or `thanks`. */
struct markup_span sentence_request(const char *text);

/* By its question mark, or by a first word such as `who`. */
bool sentence_is_question(const char *text);

/* What follows the first word, with the spaces between. */
const char *sentence_after_word(const char *text);
