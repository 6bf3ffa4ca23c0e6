/* The pieces of text that side games' messages share. */
#pragma once

#include "core/side/games.h"
#include "server/slack/message.h"

/* "1 mistake", "a loss", "1:37" */
void side_add_score(struct buffer *text, const struct side_game *game, int score);

/* "0.50" or "1:37", from hundredths of strokes. */
void side_add_average(struct buffer *text, const struct side_game *game, int hundredths);

/* A line on how to turn a game on, and keep those that are. Nothing if it is on. */
void side_add_if_off(struct message *message, const struct side_names *on,
                     const struct side_game *game);

/* For the author of a header whose score is missing. */
json_t *side_note_unreadable(const struct side_game *game);
