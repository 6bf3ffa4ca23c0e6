#include "db/golf/channel_merge.h"

#include <limits.h>

#include "db/golf/disqualifications.h"

/* `o` is a row under the older id, and `n` one under the newer. */
#define BOTH " WHERE o.team = $1 AND o.channel = $2 AND n.team = o.team AND n.channel = $3"
#define ROOMS_CLASH                                                                                \
    "o.state <> 'closed' AND n.state <> 'closed'"                                                  \
    " AND (NOT o.solo AND lower(o.name) = lower(n.name)"                                           \
    " OR EXISTS (SELECT FROM room_players WHERE team = o.team AND room IN (o.id, n.id) AND member" \
    "  GROUP BY player HAVING count(*) > 1))"

/* Where two rows clash the newer stands, unless one of these has seen to it. */
static const char *const CLASHES[] = {
    ("UPDATE leaves n SET position = n.position + 1 + (SELECT max(position) FROM leaves"
     "  WHERE team = $1 AND channel IN ($2, $3)) WHERE team = $1 AND channel = $3"),
    ("UPDATE room_wins n SET wins = n.wins + o.wins FROM room_wins o" BOTH
     " AND n.player = o.player"),
    ("UPDATE disqualifications n SET last_day = greatest(n.last_day, o.last_day)"
     " FROM disqualifications o" BOTH " AND n.player = o.player AND n.first_day = o.first_day"),
    /* The first share counts, unless there has been a ruling since. */
    ("DELETE FROM side_scores n USING side_scores o" BOTH
     " AND (n.day, n.game, n.player) = (o.day, o.game, o.player)"
     " AND NOT (n.corrected OR n.struck OR o.struck)"),
    ("DELETE FROM boards o USING boards n" BOTH " AND n.puzzle = o.puzzle"),
    /* No two open rooms have one name, or one member. A solo game gives way to a shared one. */
    ("DELETE FROM rooms n USING rooms o" BOTH " AND n.solo AND NOT o.solo AND " ROOMS_CLASH),
    ("DELETE FROM rooms o USING rooms n" BOTH " AND " ROOMS_CLASH),
    /* For MOVE, since a DO block has no parameters. */
    "SELECT set_config('wordle_golf.merged', ARRAY[$1, $2, $3]::text, true)", NULL};

/* The tables come from the catalogue, so that a new one cannot be forgotten. */
static const char MOVE[] =
    "DO $$ DECLARE ids text[] := current_setting('wordle_golf.merged'); t record; BEGIN"
    " FOR t IN SELECT f.conrelid::regclass AS name,"
    "   string_agg(format(' AND o.%1$I = n.%1$I', attname), '') AS same_key"
    "  FROM pg_constraint f JOIN pg_constraint p ON p.conrelid = f.conrelid AND p.contype = 'p'"
    "  JOIN pg_attribute ON attrelid = p.conrelid AND attnum = ANY (p.conkey) AND attname <> "
    "'channel'"
    "  WHERE f.confrelid = 'channels'::regclass"
    "   AND f.conrelid <> ALL ('{shares,formats,rounds,cups,cup_terms}'::regclass[]) GROUP BY 1"
    " LOOP"
    "  EXECUTE format('DELETE FROM %1$s o USING %1$s n" BOTH "%2$s', t.name, t.same_key)"
    "   USING ids[1], ids[2], ids[3];"
    "  EXECUTE format('UPDATE %s SET channel = $2 WHERE team = $1 AND channel = $3', t.name)"
    "   USING ids[1], ids[2], ids[3];"
    " END LOOP; END $$";

int db_channel_merge(struct db *db, struct channel_key key, const char *newer)
{
    struct db_rows *first = db_query(
        db, "SELECT first_day FROM disqualifications WHERE team = $1 AND channel = $2 ORDER BY 1",
        DB_ARGS(db_text(key.team), db_text(newer)));
    db_query_each(db, CLASHES, DB_ARGS(DB_KEY(key), db_text(newer)));
    db_query(db, MOVE, DB_NO_ARGS);
    db_disqualified_shares_mark(db, key);
    return db_next(first) ? db_get_int(first, 0) : INT_MAX;
}

void db_channel_undo_rulings(struct db *db, struct channel_key key)
{
    static const char *const STEPS[] = {
        "DELETE FROM disqualifications WHERE team = $1 AND channel = $2",
        "DELETE FROM side_scores WHERE team = $1 AND channel = $2 AND corrected",
        "DELETE FROM shares WHERE team = $1 AND channel = $2 AND corrected",
        /* Any refusal is judged again. */
        ("UPDATE shares SET outcome = 'second', voided_at = NULL"
         " WHERE team = $1 AND channel = $2 AND outcome = 'voided' AND NOT withdrawn"),
        NULL};
    db_query_each(db, STEPS, DB_ARGS(DB_KEY(key)));
}
