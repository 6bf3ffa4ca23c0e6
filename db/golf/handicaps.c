#include "db/golf/handicaps.h"

#include "db/golf/shares.h"

struct latest_scores {
    struct stats_score *scores; /* newest first */
    size_t count;
};

/* OFFSET 0 hides the outcome, whose index would have a small table's plan read every player. */
static const struct latest_scores *read_latest(struct db *db, struct channel_key key,
                                               struct id_list players, int day, int limit)
{
    static const char SELECT[] =
        "SELECT ARRAY (SELECT puzzle * 10 + score FROM (SELECT * FROM shares WHERE team = $1"
        "   AND channel = $2 AND player = id AND puzzle <= $4 ORDER BY puzzle DESC OFFSET 0) own"
        "  WHERE " IS_SCORE " ORDER BY puzzle DESC LIMIT $5)"
        " FROM unnest($3::text[]) WITH ORDINALITY p (id, n) ORDER BY n";
    struct db_rows *rows = db_query(db, SELECT,
                                    DB_ARGS(db_text(key.team), db_text(key.channel),
                                            db_ids(db, players), db_int(day), db_int(limit)));
    struct latest_scores *latest = db_new(db, players.count, sizeof *latest);
    for (struct latest_scores *own = latest; db_next(rows); own++) {
        const int *packed = db_get_ints(rows, 0, &own->count);
        own->scores = db_new(db, own->count, sizeof *own->scores);
        for (size_t i = 0; i < own->count; i++) {
            own->scores[i] = (struct stats_score){packed[i] / 10, packed[i] % 10, false};
        }
    }
    return latest;
}

/* Adds the totals of those days of `latest` that have none yet. */
static void read_totals(struct db *db, struct channel_key key, const struct latest_scores *latest,
                        size_t count, struct day_total *totals, size_t day_count)
{
    static const char SELECT[] =
        "SELECT day, players, strokes FROM unnest($3::int[]) day,"
        " LATERAL (SELECT count(*) AS players, sum(score) AS strokes FROM shares"
        "  WHERE team = $1 AND channel = $2 AND puzzle = day AND " IS_SCORE ") field";
    int *days = db_new(db, day_count, sizeof *days);
    size_t wanted = 0;
    for (const struct latest_scores *own = latest; own < latest + count; own++) {
        for (size_t i = 0; i < own->count; i++) {
            int day = own->scores[i].puzzle;
            if (totals[day].players == 0) {
                totals[day].players = 1;
                days[wanted++] = day;
            }
        }
    }
    struct db_rows *rows = db_query(
        db, SELECT, DB_ARGS(db_text(key.team), db_text(key.channel), db_ints(db, days, wanted)));
    while (db_next(rows)) {
        totals[db_get_int(rows, 0)] = (struct day_total){db_get_int(rows, 1), db_get_int(rows, 2)};
    }
}

const struct handicap *db_handicaps(struct db *db, struct channel_key key, struct id_list players,
                                    int day)
{
    struct handicap *handicaps = db_new(db, players.count, sizeof *handicaps);
    struct day_total *totals = db_new(db, (size_t)day + 1, sizeof *totals);
    bool cut_short = true;
    /* Days that someone played alone do not count, so their days may lie further back. */
    for (int limit = HANDICAP_DAYS; cut_short; limit *= 2) {
        const struct latest_scores *latest = read_latest(db, key, players, day, limit);
        read_totals(db, key, latest, players.count, totals, (size_t)day + 1);
        cut_short = false;
        for (size_t i = 0; i < players.count; i++) {
            handicaps[i] = handicap_of(latest[i].scores, latest[i].count, totals);
            cut_short |= handicaps[i].days < HANDICAP_DAYS && latest[i].count == (size_t)limit;
        }
    }
    return handicaps;
}
