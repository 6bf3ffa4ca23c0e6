/* Takes a share into a game: the one way in for events, history and imports. */
#pragma once

#include "db/golf/shares.h"
#include "server/game/delivery.h"
#include "server/game/game.h"

/* Judges, stores and answers. True if it became a submission. Save the game afterwards. */
bool intake_take(struct game *game, const struct delivery *delivery);

/* The same in two steps, so that the requests for many channels travel together. */
struct intake_request {
    struct db_rows *clocks; /* NULL if they show what they show now */
    struct db_rows *entries;
    struct db_rows *person;
};
struct intake_request intake_request(struct db *db, struct channel_key key,
                                     const struct delivery *delivery, int64_t now);
bool intake_decide(struct game *game, const struct delivery *delivery,
                   struct intake_request request);

/* Judges removed entries again, without a word. Returns how many became submissions. */
size_t intake_retake(struct game *game, const struct player_entry *entries, size_t count);
