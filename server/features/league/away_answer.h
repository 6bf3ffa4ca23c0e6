/* What a player's stored days away mean for them. With `own`, they are the reader. */
#pragma once

#include "db/golf/leaves.h"
#include "server/base/json.h"
#include "server/game/game.h"

json_t *away_answer_plans(const struct game *game, const char *player, bool own, bool direct);

/* After `back` has ended some. */
json_t *away_answer_back(const struct game *game, const char *player, bool own, bool direct);
