/* `leaders`, for golf and for any other contest. */
#pragma once

#include "core/text/phrase.h"
#include "server/game/wording/leaders.h"
#include "server/inbound/show.h"

/* The answer to `words` if `period`, which is among them, is no period; else NULL. */
json_t *leaders_correct_period(const struct phrase *words, const char *period);

/* For a struct showable's answer. */
bool leaders_answer_for(struct message *message, const struct question *question,
                        const struct contest *contest, const char *period);
