/* The answers that only look at side games. */
#pragma once

#include "server/inbound/show.h"

/* The argument is a game's name, or nothing for all of them. */
bool side_games_answer(struct message *message, const struct question *question);

/* The argument is a game's name, a space, and a player's id or the name of a period. */
bool side_stats_answer(struct message *message, const struct question *question);
bool side_leaders_answer(struct message *message, const struct question *question);

/* A line for each game that is on, and that the player has played. */
void side_add_player_lines(struct message *message, const struct game *game, const char *player);
