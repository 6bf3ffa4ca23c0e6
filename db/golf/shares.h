/* The shares that were seen, each with its outcome. Writes need the channel's lock. */
#pragma once

#include "core/base/memory.h"
#include "core/golf/tally.h"
#include "core/golf/verdict.h"
#include "db/golf/channels.h"

/* For statements. The first is as in the index one_submission_a_day, which serves only if so. */
#define IS_SUBMISSION "outcome IN ('played', 'late', 'imported')"
#define IS_SCORE IS_SUBMISSION " AND NOT disqualified"

struct grid db_get_grid(const struct db_rows *rows, int column);
struct day_list db_get_days(const struct db_rows *rows, int column);

/*
 * The entries of message `ts`, and the player's for these puzzles and from the first unannounced
 * played day on.
 */
struct db_rows *db_entries_request(struct db *db, struct channel_key key, const char *player,
                                   int64_t ts, const int *puzzles, size_t puzzle_count);
size_t db_entries_read(struct db *db, struct db_rows *rows, const struct entry **entries);

struct player_status {
    struct periods disqualified;
    bool told_of_days_off;
};
struct db_rows *db_player_request(struct db *db, struct channel_key key, const char *player);
struct player_status db_player_read(struct db_rows *rows);

void db_entry_add(struct db *db, struct channel_key key, const char *player,
                  const struct entry *entry);

/* Stores what can change: all but the key, `hard` and `corrected`. */
void db_entry_update(struct db *db, struct channel_key key, const struct entry *entry);

struct player_entry {
    const char *player;
    struct entry entry;
};

/* Which entries to remove. NULL, -1 and OUTCOME_COUNT match any. */
struct entry_filter {
    const char *player;
    int puzzle;
    enum outcome outcome;
};

/* Deletes entries so that they can be judged again, and returns them, earliest first. */
size_t db_entries_remove(struct db *db, struct channel_key key, struct entry_filter filter,
                         struct player_entry **removed);

/* The same for the later versions of an entry's message that are OUTCOME_SECOND. */
size_t db_entries_remove_edits(struct db *db, struct channel_key key, const struct entry *entry,
                               struct player_entry **removed);

bool db_day_has_submission(struct db *db, struct channel_key key, int puzzle, enum outcome outcome);

/* The days after `day` that someone has played who is not disqualified. */
struct day_list db_played_days(struct db *db, struct channel_key key, int day);

/* The played submissions of the unannounced days, with names, grouped by player. */
struct db_rows *db_submissions_request(struct db *db, struct channel_key key);

/* The same for these days. */
struct db_rows *db_submissions_request_on(struct db *db, struct channel_key key,
                                          struct day_list days);

/* The same with the imported and the late ones. */
struct db_rows *db_any_submissions_request_on(struct db *db, struct channel_key key,
                                              struct day_list days);

/* Their texts are the rows' own. */
size_t db_submissions_read(struct arena *arena, struct db_rows *rows,
                           const struct submission **submissions);

/*
 * Whether a player of the played days, or of those to recount, has no name, and a job in the lane
 * `lane_prefix` + their id that has not failed and is not waiting.
 */
bool db_unnamed_player_is_sought(struct db *db, struct channel_key key, const char *lane_prefix);
