/* Days on which nobody, or one player, is expected to play. */
#pragma once

#include "core/golf/score_sheet.h"
#include "server/game/game.h"

/* From the last announced result through `last`, weekends that are off included. */
struct day_list days_off_through(const struct game *game, int last);

/*
 * For each day from 0 through today, whether a streak survives its going unplayed. With NULL for
 * `player`, the channel's. Reads the channel's whole past.
 */
const bool *days_off_excused(const struct game *game, const char *player);

/* Gives that to each of a sheet's lines. */
void days_off_excuse(const struct game *game, struct score_sheet *sheet);

/* Whether `day`, which is after the last result, is off or one of the player's days away. */
bool days_off_include(const struct game *game, const char *player, int day);
