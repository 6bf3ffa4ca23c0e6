/* What the channel is told of a Cup, and the pieces that answers share with it. */
#pragma once

#include "core/golf/cup.h"
#include "server/slack/board_drawing.h"

/* "March 2026 Cup" */
void wording_add_name(struct buffer *text, struct period days);

/* A board's columns, and a row for each of the table's first `count` lines. */
void wording_describe_table(struct board *board, struct cup_table table, size_t count,
                            size_t champions);

/* Ends the result of round `number` with the top three as they then stood, if any. */
void wording_add_top_three(struct message *message, const struct cup *cup, int number);

/* `previous` may be NULL. Finish the message as pages. */
void wording_add_finish(struct message *message, const struct cup *cup, const struct cup *previous);
