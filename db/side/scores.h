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

/* One puzzle's, best first. */
struct db_rows *db_side_day_request(struct db *db, struct channel_key key,
                                    const struct side_game *game, int day);
struct side_scores db_side_read_all(struct db_rows *rows);

/* By game, and then by day. They have no name. */
struct side_scores db_side_scores_of(struct db *db, struct channel_key key, const char *player);

/* By day, for db_side_read(). A score's texts last until the next. */
struct db_rows *db_side_all(struct db *db, struct channel_key key);

/* In strokes, with days won for rounds. All who have a day's best score win it, but for a loss. */
struct field_totals db_side_totals(struct db *db, struct channel_key key,
                                   const struct side_game *game, int first_day, int last_day);

/* Where the player has scores, the latest first. */
size_t db_side_channels(struct db *db, const char *team, const char *player,
                        const char ***channels);

/* The puzzles that a morning covers, on the channel's clock and on LinkedIn's; 0 for none. */
struct side_days {
    int own;
    int linkedin;
    int linkedin_before; /* one that was still open on the morning before */
};

/* Records that today's lines are done. Returns those of `days` that no morning had covered. */
struct side_days db_side_take_morning(struct db *db, struct channel_key key, int today,
                                      struct side_days days);

void db_side_forget(struct db *db, const char *team, const char *player);
