#include "db/golf/shares.h"

#include <stdio.h>
#include <string.h>

#include "db/golf/disqualifications.h"

#define ENTRY_COLUMNS                                                                              \
    "ts, sent_at, puzzle, score, hard, outcome, answered, voided_at, withdrawn, corrected, "       \
    "guessed, grid"
#define ENTRIES "SELECT " ENTRY_COLUMNS " FROM shares WHERE " IN_THE_CHANNEL

struct grid db_get_grid(const struct db_rows *rows, int column)
{
    struct grid grid = {0};
    if (!db_is_null(rows, column)) {
        snprintf(grid.digits, sizeof grid.digits, "%s", db_get_text(rows, column));
    }
    return grid;
}

struct day_list db_get_days(const struct db_rows *rows, int column)
{
    size_t count = 0;
    int *days = db_get_ints(rows, column, &count);
    return (struct day_list){days, count};
}

static struct db_value grid_of(const struct entry *entry)
{
    return db_text(entry->grid.digits[0] != '\0' ? entry->grid.digits : NULL);
}

static struct entry read_entry(const struct db_rows *rows)
{
    enum outcome outcome = outcome_named(db_get_text(rows, 5));
    return (struct entry){
        .ts = db_get_int64(rows, 0),
        .sent_at = db_get_int64(rows, 1),
        .puzzle = db_get_int(rows, 2),
        .score = db_get_int(rows, 3),
        .hard = db_get_bool(rows, 4),
        /* A newer version may know further refusals. */
        .outcome = outcome == OUTCOME_COUNT ? OUTCOME_WRONG_DAY : outcome,
        .answered = db_get_bool(rows, 6),
        .voided_at = db_get_int64(rows, 7),
        .withdrawn = db_get_bool(rows, 8),
        .corrected = db_get_bool(rows, 9),
        .guessed = db_get_bool(rows, 10),
        .grid = db_get_grid(rows, 11),
    };
}

/* The timeline, and each puzzle that is named outside it. */
#define WANTED_DAYS                                                                                \
    "(SELECT played_days[1], 2147483647 UNION ALL SELECT day, day FROM unnest(puzzles::int[]) day" \
    " WHERE (day >= played_days[1]) IS NOT TRUE) d (first, last)"

struct db_rows *db_entries_request(struct db *db, struct channel_key key, const char *player,
                                   int64_t ts, const int *puzzles, size_t puzzle_count)
{
    /* Each inner ORDER BY picks its index: a plan for a small table would take any of them. */
    static const char SELECT[] =
        "SELECT DISTINCT ON (n, ts, sent_at, puzzle) n, e.*"
        " FROM unnest($1::text[], $2::text[], $3::text[], $4::int8[], $5::text[])"
        " WITH ORDINALITY a (team, channel, player, message, puzzles, n)," CHANNEL_ROW " c,"
        " LATERAL ((" ENTRIES " AND ts = message ORDER BY sent_at)"
        "  UNION ALL SELECT own.* FROM " WANTED_DAYS ", LATERAL (" ENTRIES
        "   AND player = a.player AND puzzle BETWEEN first AND last ORDER BY puzzle) own) e"
        " ORDER BY n, ts, sent_at, puzzle";
    return db_gather(
        db, SELECT,
        DB_ARGS(DB_KEY(key), db_text(player), db_int(ts), db_ints(db, puzzles, puzzle_count)));
}

size_t db_entries_read(struct db *db, struct db_rows *rows, const struct entry **entries)
{
    struct entry *read = db_new(db, db_count(rows), sizeof *read);
    for (size_t i = 0; db_next(rows); i++) {
        read[i] = read_entry(rows);
    }
    *entries = read;
    return db_count(rows);
}

struct db_rows *db_player_request(struct db *db, struct channel_key key, const char *player)
{
    static const char SELECT[] =
        "SELECT n, " DISQUALIFIED_DAYS ","
        " (SELECT true FROM day_off_notes WHERE " IN_THE_CHANNEL " AND player = p.player)"
        " FROM unnest($1::text[], $2::text[], $3::text[])"
        " WITH ORDINALITY a (team, channel, player, n), LATERAL (SELECT player) p ORDER BY n";
    return db_gather(db, SELECT, DB_ARGS(DB_KEY(key), db_text(player)));
}

struct player_status db_player_read(struct db_rows *rows)
{
    return db_next(rows) ? (struct player_status){db_get_periods(rows, 0), db_get_bool(rows, 1)}
                         : (struct player_status){0};
}

void db_entry_add(struct db *db, struct channel_key key, const char *player,
                  const struct entry *entry)
{
    static const char INSERT[] =
        "INSERT INTO shares (team, channel, player, " ENTRY_COLUMNS ", disqualified)"
        " SELECT *, " SHARE_IS_DISQUALIFIED
        " FROM unnest($1::text[], $2::text[], $3::text[], $4::int8[], $5::int8[],"
        " $6::int[], $7::int2[], $8::bool[], $9::share_outcome[], $10::bool[], $11::int8[],"
        " $12::bool[], $13::bool[], $14::bool[], $15::text[])"
        " shares (team, channel, player, " ENTRY_COLUMNS ")";
    db_gather(db, INSERT,
              DB_ARGS(DB_KEY(key), db_text(player), db_int(entry->ts), db_int(entry->sent_at),
                      db_int(entry->puzzle), db_int(entry->score), db_bool(entry->hard),
                      db_text(outcome_name(entry->outcome)), db_bool(entry->answered),
                      db_int_or_null(entry->voided_at, 0), db_bool(entry->withdrawn),
                      db_bool(entry->corrected), db_bool(entry->guessed), grid_of(entry)));
}

void db_entry_update(struct db *db, struct channel_key key, const struct entry *entry)
{
    static const char UPDATE[] =
        "UPDATE shares SET outcome = $5, answered = $6, voided_at = $7, withdrawn = $8, score = $9,"
        " guessed = $11, grid = $12 WHERE team = $1 AND channel = $2 AND ts = $3 AND sent_at = $4"
        " AND puzzle = $10";
    db_query(db, UPDATE,
             DB_ARGS(DB_KEY(key), db_int(entry->ts), db_int(entry->sent_at),
                     db_text(outcome_name(entry->outcome)), db_bool(entry->answered),
                     db_int_or_null(entry->voided_at, 0), db_bool(entry->withdrawn),
                     db_int(entry->score), db_int(entry->puzzle), db_bool(entry->guessed),
                     grid_of(entry)));
}

#define REMOVE_ENTRIES(indexed_condition)                                                          \
    "WITH removed AS (DELETE FROM shares WHERE team = $1 AND channel = $2"                         \
    "  AND ($3::text IS NULL OR player = $3) AND ($4::int IS NULL OR puzzle = $4)"                 \
    "  AND ($5::share_outcome IS NULL OR outcome = $5)" indexed_condition                          \
    "  RETURNING " ENTRY_COLUMNS ", player)"                                                       \
    " SELECT * FROM removed ORDER BY sent_at"

/* A condition that may be left out uses no index, so it alone would read the channel's whole past.
 */
static const char *removal_for(struct entry_filter filter)
{
    static const char ANY[] = REMOVE_ENTRIES("");
    static const char OF_PLAYER[] = REMOVE_ENTRIES(" AND player = $3 AND puzzle = $4");
    static const char EARLY[] = REMOVE_ENTRIES(" AND outcome = 'early' AND puzzle = $4");
    static const char LATE[] = REMOVE_ENTRIES(" AND outcome = 'wrong_day' AND puzzle = $4");
    if (filter.puzzle >= 0 && filter.player != NULL) {
        return OF_PLAYER;
    }
    if (filter.puzzle >= 0 && filter.outcome == OUTCOME_WRONG_DAY) {
        return LATE;
    }
    return filter.puzzle >= 0 && filter.outcome == OUTCOME_EARLY ? EARLY : ANY;
}

static size_t read_removed(struct db_rows *rows, struct player_entry **removed)
{
    *removed = db_new(db_of(rows), db_count(rows), sizeof **removed);
    for (size_t i = 0; db_next(rows); i++) {
        (*removed)[i] = (struct player_entry){db_get_text(rows, 12), read_entry(rows)};
    }
    return db_count(rows);
}

size_t db_entries_remove(struct db *db, struct channel_key key, struct entry_filter filter,
                         struct player_entry **removed)
{
    const char *outcome = filter.outcome == OUTCOME_COUNT ? NULL : outcome_name(filter.outcome);
    struct db_rows *rows = db_query(db, removal_for(filter),
                                    DB_ARGS(DB_KEY(key), db_text(filter.player),
                                            db_int_or_null(filter.puzzle, -1), db_text(outcome)));
    return read_removed(rows, removed);
}

size_t db_entries_remove_edits(struct db *db, struct channel_key key, const struct entry *entry,
                               struct player_entry **removed)
{
    static const char REMOVE[] =
        "WITH removed AS (DELETE FROM shares WHERE team = $1 AND channel = $2 AND ts = $3"
        "  AND sent_at > $4 AND outcome = 'second' RETURNING " ENTRY_COLUMNS ", player)"
        " SELECT * FROM removed ORDER BY sent_at";
    struct db_rows *rows =
        db_query(db, REMOVE, DB_ARGS(DB_KEY(key), db_int(entry->ts), db_int(entry->sent_at)));
    return read_removed(rows, removed);
}

bool db_day_has_submission(struct db *db, struct channel_key key, int puzzle, enum outcome outcome)
{
    /* The list is what lets the index serve. */
    static const char SELECT[] =
        "SELECT FROM shares WHERE team = $1 AND channel = $2 AND puzzle = $3"
        " AND " IS_SCORE " AND outcome = $4 LIMIT 1";
    return db_next(
        db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_int(puzzle), db_text(outcome_name(outcome)))));
}

struct day_list db_played_days(struct db *db, struct channel_key key, int day)
{
    static const char SELECT[] =
        "SELECT ARRAY (SELECT DISTINCT puzzle FROM shares WHERE team = $1 AND channel = $2"
        " AND puzzle > $3 AND " IS_SCORE " AND outcome = 'played' ORDER BY puzzle)";
    return db_get_days(db_query_row(db, SELECT, DB_ARGS(DB_KEY(key), db_int(day))), 0);
}

/* Day by day, since `puzzle = ANY` may be planned as a filter on the channel's whole past. */
#define THAT_DAY(condition) CHANNEL_ROWS("shares", " AND puzzle = day AND " condition) " s"
#define PLAYED_THAT_DAY THAT_DAY("outcome = 'played'")

/* A name is dear to find, so only a player's first row has it. */
#define SELECT_SUBMISSIONS(of_that_day)                                                            \
    "SELECT n, player, puzzle, score, hard, CASE WHEN first THEN"                                  \
    "  (SELECT name FROM shown_names WHERE team = a.team AND player = p.player) END,"              \
    " CASE WHEN first THEN " DISQUALIFIED_DAYS " END"                                              \
    " FROM unnest($1::text[], $2::text[], $3::text[])"                                             \
    "  WITH ORDINALITY a (team, channel, days, n),"                                                \
    " LATERAL (SELECT *, row_number() OVER (PARTITION BY player ORDER BY puzzle) = 1 AS first"     \
    "  FROM unnest(coalesce(days::int[], (SELECT played_days FROM channels"                        \
    "   WHERE " IN_THE_CHANNEL "))) day," of_that_day ") p ORDER BY n, player, puzzle"

static const char SELECT_PLAYED[] = SELECT_SUBMISSIONS(PLAYED_THAT_DAY);

struct db_rows *db_submissions_request(struct db *db, struct channel_key key)
{
    return db_gather(db, SELECT_PLAYED, DB_ARGS(DB_KEY(key), db_text(NULL)));
}

struct db_rows *db_submissions_request_on(struct db *db, struct channel_key key,
                                          struct day_list days)
{
    return db_gather(db, SELECT_PLAYED, DB_ARGS(DB_KEY(key), db_ints(db, days.days, days.count)));
}

struct db_rows *db_any_submissions_request_on(struct db *db, struct channel_key key,
                                              struct day_list days)
{
    static const char SELECT[] = SELECT_SUBMISSIONS(THAT_DAY(IS_SUBMISSION));
    return db_gather(db, SELECT, DB_ARGS(DB_KEY(key), db_ints(db, days.days, days.count)));
}

size_t db_submissions_read(struct arena *arena, struct db_rows *rows,
                           const struct submission **submissions)
{
    struct submission *read = arena_new(arena, db_count(rows), sizeof *read);
    for (size_t i = 0; db_next(rows); i++) {
        const char *user = db_get_text(rows, 0);
        read[i] = i > 0 && strcmp(user, read[i - 1].user) == 0
                      ? read[i - 1]
                      : (struct submission){.user = user,
                                            .name = db_get_text(rows, 4),
                                            .disqualified = db_get_periods(rows, 5)};
        read[i].puzzle = db_get_int(rows, 1);
        read[i].score = db_get_int(rows, 2);
        read[i].hard = db_get_bool(rows, 3);
    }
    *submissions = read;
    return db_count(rows);
}

bool db_unnamed_player_is_sought(struct db *db, struct channel_key key, const char *lane_prefix)
{
    static const char SELECT[] =
        "SELECT FROM channels a, unnest(played_days || recount_days) day," PLAYED_THAT_DAY
        " WHERE a.team = $1::text AND a.channel = $2::text"
        " AND (SELECT name IS NULL FROM people WHERE team = $1 AND player = s.player)"
        " AND (SELECT failures = 0 AND (lease IS NOT NULL OR ready_at <= statement_timestamp())"
        "  FROM lanes WHERE team = $1 AND channel = '' AND lane = $3::text || s.player) LIMIT 1";
    return db_next(db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_text(lane_prefix))));
}
