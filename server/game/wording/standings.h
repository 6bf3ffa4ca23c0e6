/* The morning's standings (G10, G12) and a round's result (G11). Cards come ranked. */
#pragma once

#include "core/golf/tally.h"
#include "server/slack/message.h"

/* Both list every player, so finish the message as pages. */
void standings_add_morning(struct message *message, const struct round *round, int closed_holes,
                           const struct card *cards, size_t count, bool round_is_waiting);
void standings_add_result(struct message *message, const struct round *round,
                          const struct card *cards, size_t count);
