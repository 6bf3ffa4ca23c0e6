/*
 * Takes shares into a game: the one way in for events, history and imports. However many there
 * are, they cost one round trip to Postgres, and fare as if they had been taken one by one.
 */
#pragma once

#include "db/golf/shares.h"
#include "server/game/game.h"
#include "server/game/player_paste.h"

/* Judges, stores and answers. Returns how many became submissions. Save the game afterwards. */
size_t intake_take(struct game *game, const struct player_paste *player_pastes, size_t count);

/* The same in three steps, so that the requests for many channels travel together. */
struct intake *intake_request(struct db *db, struct channel_key key,
                              const struct player_paste *player_pastes, size_t count, int64_t now);
void intake_prepare(const struct game *game, struct intake *intake);
size_t intake_decide(struct game *game, struct intake *intake);

/* The game as a share sent now would find it, with the player's entries for these puzzles. */
struct game_state intake_state(struct game *game, const char *player, const int *puzzles,
                               size_t count);

/* Judges removed entries again, without a word. Returns how many became submissions. */
size_t intake_retake(struct game *game, const struct player_entry *entries, size_t count);
