/* Side games' scores. Lists leave out struck ones, and games that only a newer version knows. */
#pragma once

#include "core/side/scores.h"
#include "db/golf/records.h"

struct side_scores {
    const struct side_score *list;
    size_t count;
};

/* The stored score with the game, day and player of `wanted`, struck or not. */
struct db_rows *db_side_request(struct db *db, struct channel_key key,
                                const struct side_score *wanted);
bool db_side_read(struct db_rows *rows, struct side_score *score);

/* The channel must be locked. Of several writes to one score the last holds. */
void db_side_write(struct db *db, struct channel_key key, const struct side_score *score);

/* The latest day from `first` to `last` that has scores of those games, best first. */
struct side_scores db_side_latest_day(struct db *db, struct channel_key key,
                                      const struct side_names *games, int first, int last);

/* By game, and then by day. */
struct side_scores db_side_scores_of(struct db *db, struct channel_key key, const char *player);

/* By day. */
struct side_scores db_side_all(struct db *db, struct channel_key key);

struct side_field {
    const struct named_player *players; /* in order of name */
    const struct side_history *histories;
    size_t count;
    int first_played; /* the day of the game's earliest score in the channel */
};

struct side_field db_side_field(struct db *db, struct channel_key key, const struct side_game *game,
                                int first_day, int last_day);

/* Where the player has scores, the latest first. */
size_t db_side_channels(struct db *db, const char *team, const char *player,
                        const char ***channels);

/* Records that today's lines are done. False if they were already. */
bool db_side_take_morning(struct db *db, struct channel_key key, int today);

void db_side_forget(struct db *db, const char *team, const char *player);
