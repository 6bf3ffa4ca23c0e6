/* The post that announces a round. */
#pragma once

#include "core/golf/recap.h"
#include "db/golf/rounds.h"
#include "server/base/json.h"
#include "server/game/game.h"

/* The round must be stored already. `recap` is of its last hole, or NULL for none. */
void result_post(struct game *game, const struct tallied_round *result, const struct recap *recap);

/* A waiting result's pages with today's names, and no story. NULL if `facts` are not those of a
 * result. */
json_t *result_rewrite(struct game *game, const json_t *facts);
