/* The pieces of text that side games' messages share. */
#pragma once

#include "core/base/buffer.h"
#include "core/side/games.h"
#include "server/slack/message.h"

/* "1:37", "1:00:09" */
void side_add_time(struct buffer *text, int seconds);

/* "1 mistake", "a loss", "1:37" */
void side_add_score(struct buffer *text, const struct side_game *game, int score);

/* "Connections for 21 Dec" */
void side_add_puzzle(struct buffer *text, const struct side_game *game, int day, int today);

/* A line on how to turn a game on, and keep those that are. Nothing if it is on. */
void side_add_if_off(struct message *message, const struct side_names *on,
                     const struct side_game *game);
