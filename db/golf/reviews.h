/* The shares that the caddie reviews, and the totals that it keeps of them. */
#pragma once

#include "core/shares/share.h"
#include "db/engine/db.h"

enum {
    LATEST_PUZZLE = -1
};

/* The player's submission for that puzzle. False if there is none. */
bool db_share_to_review(struct db *db, struct channel_key key, const char *player, int puzzle,
                        struct share *share);

/* In hundredths of a stroke. */
struct review_totals {
    int lost;
    int luck;
};

/* Needs the channel's lock. */
void db_review_store(struct db *db, struct channel_key key, const char *player, int puzzle,
                     struct review_totals totals);

/* One for each puzzle, from any of the workspace's channels, latest first. Returns how many. */
size_t db_reviews_latest(struct db *db, const char *team, const char *player,
                         struct review_totals *totals, size_t room);
