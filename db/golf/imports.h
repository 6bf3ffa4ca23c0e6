/* Scores from files. An import is known by its time. Writes of scores need the channel's lock. */
#pragma once

#include "db/golf/shares.h"

struct imported_score {
    const char *player;
    const char *game; /* NULL for Wordle */
    int day;
    int score;
    bool hard;
    bool played; /* it goes on a card of the channel's own rounds */
    int64_t ts;  /* no other player's of that day */
};

/* Does nothing if they have a submission, or any side score. Mark the disqualified afterwards. */
void db_imported_score_add(struct db *db, struct channel_key key, int64_t imported_at,
                           const struct imported_score *score);

/* A row for each struck Wordle score: its player and its day. */
struct db_rows *db_struck_scores(struct db *db, struct channel_key key);

bool db_score_is_from_file(struct db *db, struct channel_key key, int64_t ts, int puzzle);

struct import_totals {
    int scores;
    int golf; /* of Wordle */
    int played;
    struct day_list days; /* of Wordle scores */
};
struct import_totals db_import_totals(struct db *db, struct channel_key key, int64_t imported_at);

/* The channel's latest import that has a score left, or 0. */
int64_t db_latest_import(struct db *db, struct channel_key key);

/* Deletes its scores and aliases. Returns a row, player and day, for each share that one shut out.
 */
struct db_rows *db_import_delete(struct db *db, struct channel_key key, int64_t imported_at);

/* The channels that have the user as an organiser, and that the bot is in. */
size_t db_channels_organised(struct db *db, const char *team, const char *user,
                             const char ***channels);

/* Each person has one import that waits for them, the newest. `state` is JSON. */
void db_waiting_import_set(struct db *db, const char *team, const char *user, int64_t asked_at,
                           const char *state);

/* Its state, or NULL. The second also ends the wait. */
const char *db_waiting_import(struct db *db, const char *team, const char *user, int64_t asked_at);
const char *db_waiting_import_take(struct db *db, const char *team, const char *user,
                                   int64_t asked_at);

void db_waiting_imports_prune(struct db *db, int64_t asked_before);

/* Deletes their own, and any whose state has their id. */
void db_waiting_imports_forget(struct db *db, const char *team, const char *user);
