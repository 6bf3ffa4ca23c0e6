/* What the channel is told of a Cup, and the pieces that answers share with it. */
#pragma once

#include "core/golf/cup.h"
#include "server/slack/message.h"

/* "March 2026 Cup" */
void wording_add_name(struct buffer *text, struct period days);

/* "average 8.50 · 17 points in 2 rounds due" */
void wording_add_figures(struct buffer *text, const struct cup_line *line);

/* "1. alice · average 8.50 · 17 points in 2 rounds due" */
void wording_add_line(struct message *message, const struct cup_line *line);

/* Ends the result of round `number` with the top three as they then stood, if any. */
void wording_add_top_three(struct message *message, const struct cup *cup, int number);

/* `previous` may be NULL. Finish the message as pages. */
void wording_add_finish(struct message *message, const struct cup *cup, const struct cup *previous);
