/* The morning's line for each side game (S3). They go once a day, in the first post there is. */
#pragma once

#include "server/game/hooks.h"

bool side_has_mornings(const struct game *game);
void side_add_to_morning(struct message *message, struct game *game);
void side_begin_result(struct game *game, json_t *facts);
void side_add_to_result(struct message *message, struct game *game,
                        const struct tallied_round *result, const json_t *facts);
void side_post_alone(struct game *game);
