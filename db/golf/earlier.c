#include "db/golf/earlier.h"

#include "core/golf/cup.h"
#include "db/golf/rounds.h"
#include "db/golf/shares.h"

#define HERE " WHERE team = $1 AND channel = $2"
#define EARLIER_ROUNDS " FROM rounds" HERE " AND number < 0"
#define EARLIER_CUPS " FROM cups" HERE " AND rounds[1] < 0"

bool db_earlier_settings(struct db *db, struct channel_key key, struct settings *settings)
{
    struct db_rows *rows =
        db_query(db, "SELECT holes, weekly, weekends, drop, ties, cup FROM earlier_settings" HERE,
                 DB_ARGS(DB_KEY(key)));
    if (!db_next(rows)) {
        return false;
    }
    settings->format.holes = db_get_int(rows, 0);
    settings->format.weekly = db_get_bool(rows, 1);
    settings->format.weekends = db_get_bool(rows, 2);
    settings->format.scoring = db_scoring_read(rows, 3);
    settings->options.cup =
        (enum cup_span)choice_named(CUP_CHOICES, db_get_text(rows, 5), CUP_MONTH);
    return true;
}

void db_earlier_settings_add(struct db *db, struct channel_key key, const struct settings *settings)
{
    const struct format *format = &settings->format;
    db_query(db, "INSERT INTO earlier_settings VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
             DB_ARGS(DB_KEY(key), db_int(format->holes), db_bool(format->weekly),
                     db_bool(format->weekends), db_int(format->scoring.drop),
                     db_text(choice_name(TIES_CHOICES, (int)format->scoring.ties)),
                     db_text(choice_name(CUP_CHOICES, (int)settings->options.cup))));
}

bool db_earlier_settings_drop(struct db *db, struct channel_key key)
{
    static const char DELETE[] = "DELETE FROM earlier_settings" HERE
                                 " AND NOT EXISTS (SELECT" EARLIER_ROUNDS ") RETURNING true";
    return db_next(db_query(db, DELETE, DB_ARGS(DB_KEY(key))));
}

struct day_list db_earlier_days(struct db *db, struct channel_key key, int until)
{
    static const char SELECT[] = "SELECT ARRAY (SELECT DISTINCT puzzle FROM shares" HERE
                                 " AND puzzle < $3 AND " IS_SCORE " ORDER BY puzzle)";
    return db_get_days(db_query_row(db, SELECT, DB_ARGS(DB_KEY(key), db_int(until))), 0);
}

void db_earlier_clear(struct db *db, struct channel_key key)
{
    db_query(db, "DELETE" EARLIER_CUPS, DB_ARGS(DB_KEY(key)));
    db_query(db, "DELETE" EARLIER_ROUNDS, DB_ARGS(DB_KEY(key)));
}

struct earlier_counts db_earlier_counts(struct db *db, struct channel_key key)
{
    static const char SELECT[] = "SELECT (SELECT count(*)" EARLIER_ROUNDS "),"
                                 " (SELECT count(*)" EARLIER_CUPS " AND cardinality(rounds) >= $3)";
    struct db_rows *rows = db_query_row(db, SELECT, DB_ARGS(DB_KEY(key), db_int(CUP_ROUNDS_MIN)));
    return (struct earlier_counts){db_get_int(rows, 0), db_get_int(rows, 1)};
}
