/* What the files of the side games share. */
#pragma once

#include "server/game/hooks.h"
#include "server/inbound/show.h"

/* The argument is a game's name, or nothing for all of them. */
bool side_games_answer(struct message *message, const struct question *question);

/* The argument is a game's name, a space, and a player's id. */
bool side_stats_answer(struct message *message, const struct question *question);

/* A line for each game that is on, and that the player has played. */
void side_add_player_lines(struct message *message, const struct game *game, const char *player);

/* The morning's line for each side game. They go once a day, in the first post there is. */

bool side_has_mornings(const struct game *game);
void side_add_to_morning(struct message *message, struct game *game);
void side_begin_result(struct game *game, json_t *facts);
void side_add_to_result(struct message *message, struct game *game,
                        const struct tallied_round *result, const json_t *facts);
void side_post_alone(struct game *game);
