#include "db/workspaces/people.h"

/* Names the note that stands in for db_person_asked()'s write until the commit. */
static const char *asked_note(struct db *db, const char *team, const char *player)
{
    return db_printf(db, "asked %s %s", team, player);
}

struct db_rows *db_person_request(struct db *db, const char *team, const char *player)
{
    /* Without OFFSET 0, a plan made while there were few people would go on reading them all. */
    static const char SELECT[] =
        "SELECT n, a.team, a.player, name, timezone, deactivated, asked_at,"
        " erasure.*, latest.at, CASE WHEN latest.at IS NOT NULL THEN (SELECT count(*) FROM people"
        "  WHERE team = a.team AND NOT stale AND asked_at > latest.at - 60000000) END"
        " FROM unnest($1::text[], $2::text[]) WITH ORDINALITY a (team, player, n)"
        " LEFT JOIN LATERAL (SELECT * FROM people"
        "  WHERE team = a.team AND player = a.player OFFSET 0) p ON true"
        " LEFT JOIN LATERAL (SELECT asked_at FROM people WHERE p.name IS NULL"
        "  AND team = a.team AND NOT stale ORDER BY asked_at DESC LIMIT 1) latest (at) ON true,"
        " last_erasure(a.team, a.player) erasure ORDER BY n";
    return db_gather(db, SELECT, DB_ARGS(db_text(team), db_text(player)));
}

struct person db_person_read(struct db_rows *rows)
{
    if (!db_next(rows)) {
        return (struct person){0};
    }
    struct person person = {
        .profile = {.name = db_get_text(rows, 2),
                    .timezone = db_get_text(rows, 3),
                    .deactivated = db_get_bool(rows, 4)},
        .asked_at = db_get_int64(rows, 5),
        .erased_at = db_get_int64(rows, 6),
        .first_puzzle = db_get_int(rows, 7),
        .first_side_day = db_get_int(rows, 8),
        .workspace_asked_at = db_get_int64(rows, 9),
        .workspace_asks = db_get_int(rows, 10),
    };
    struct db *db = db_of(rows);
    db_recall(db, asked_note(db, db_get_text(rows, 0), db_get_text(rows, 1)), &person.asked_at);
    return person;
}

static void record_asking(struct db *db, const char *team, const char *player, int64_t now,
                          bool stale)
{
    static const char UPSERT[] =
        "INSERT INTO people (team, player, asked_at, stale) SELECT team, player, max(at),"
        " bool_and(stale) FROM unnest($1::text[], $2::text[], $3::int8[], $4::bool[])"
        "  a (team, player, at, stale) GROUP BY team, player"
        " ORDER BY team COLLATE \"C\", player COLLATE \"C\""
        " ON CONFLICT (team, player)"
        " DO UPDATE SET asked_at = excluded.asked_at, stale = excluded.stale";
    db_defer(db, DB_LOCKS_PEOPLE, UPSERT,
             DB_ARGS(db_text(team), db_text(player), db_int(now), db_bool(stale)));
    db_note(db, asked_note(db, team, player), now);
}

void db_person_asked(struct db *db, const char *team, const char *player, int64_t now)
{
    record_asking(db, team, player, now, false);
}

void db_person_ask_later(struct db *db, const char *team, const char *player, int64_t now)
{
    record_asking(db, team, player, now, true);
}

void db_person_mark_stale(struct db *db, const char *team, const char *player, int64_t named_by,
                          int64_t unnamed_by)
{
    /*
     * Nobody asked about someone who has been forgotten, and nobody will. `NOT stale` would let a
     * plan read the whole workspace through people_asked. For `ctid`, see the next function.
     */
    static const char UPDATE[] =
        "UPDATE people SET stale = true WHERE ctid = ANY (ARRAY (SELECT p.ctid"
        " FROM unnest($1::text[], $2::text[], $3::int8[], $4::int8[])"
        "  a (team, player, named_by, unnamed_by),"
        " LATERAL (SELECT ctid FROM people WHERE team = a.team AND player = a.player"
        "  AND stale IS NOT TRUE AND asked_at <> 0 AND ((NOT deactivated AND asked_at < named_by)"
        "   OR (name IS NULL AND asked_at < unnamed_by)) FOR NO KEY UPDATE SKIP LOCKED) p))";
    db_defer(db, DB_LOCKS_PEOPLE, UPDATE,
             DB_ARGS(db_text(team), db_text(player), db_int(named_by), db_int(unnamed_by)));
}

struct db_rows *db_people_take_stale(struct db *db, int64_t since, int each, int each_unnamed,
                                     int limit, int64_t now)
{
    /* Joined by key, and planned while there were few people, it would go on reading them all. */
    static const char UPDATE[] =
        "UPDATE people SET stale = false, asked_at = $4::int8"
        " WHERE ctid = ANY (ARRAY (SELECT p.ctid"
        " FROM (SELECT team, CASE WHEN bool_or(name IS NULL) THEN $5::int ELSE $2::int END AS most"
        "  FROM people WHERE stale GROUP BY team) w,"
        " LATERAL (SELECT greatest(0, most - count(*)) AS room FROM people WHERE team = w.team"
        "  AND NOT stale AND asked_at > $1::int8 AND asked_at <= $4::int8) recent,"
        " LATERAL (SELECT ctid FROM people WHERE team = w.team AND stale"
        "  ORDER BY name IS NOT NULL, asked_at LIMIT room FOR NO KEY UPDATE SKIP LOCKED) p"
        " LIMIT $3)) RETURNING team, player";
    return db_query(
        db, UPDATE,
        DB_ARGS(db_int(since), db_int(each), db_int(limit), db_int(now), db_int(each_unnamed)));
}

void db_person_update(struct db *db, const char *team, const char *player,
                      const struct profile *profile)
{
    /* An upsert of rows that it has locked, since an UPDATE's join might be planned as a scan. */
    static const char UPDATE[] =
        "INSERT INTO people (team, player, name, timezone, deactivated, full_name, asked_at)"
        " SELECT a.*, asked_at FROM (SELECT DISTINCT ON (1, 2) team COLLATE \"C\","
        "   player COLLATE \"C\", name, timezone, deactivated, full_name"
        "  FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::bool[], $6::text[])"
        "   WITH ORDINALITY a (team, player, name, timezone, deactivated, full_name, n)"
        "  ORDER BY 1, 2, n DESC) a,"
        " LATERAL (SELECT asked_at FROM people WHERE team = a.team AND player = a.player"
        "  AND (name, timezone, deactivated, full_name) IS DISTINCT FROM"
        "   (a.name, a.timezone, a.deactivated, a.full_name) FOR NO KEY UPDATE) known"
        " ON CONFLICT (team, player) DO UPDATE SET name = excluded.name,"
        "  timezone = excluded.timezone, deactivated = excluded.deactivated,"
        "  full_name = excluded.full_name";
    db_gather(db, UPDATE,
              DB_ARGS(db_text(team), db_text(player), db_text(profile->name),
                      db_text(profile->timezone), db_bool(profile->deactivated),
                      db_text(profile->full_name)));
}
