#include "db/workspaces/people.h"

/* Names the note that stands in for db_person_asked()'s write until the commit. */
static const char *asked_note(struct db *db, const char *team, const char *player)
{
    return db_printf(db, "asked %s %s", team, player);
}

struct db_rows *db_person_request(struct db *db, const char *team, const char *player)
{
    static const char SELECT[] =
        "SELECT n, a.team, a.player, name, timezone, deactivated, asked_at,"
        " CASE WHEN EXISTS (SELECT FROM erasures WHERE team = a.team OFFSET 0)"
        "  THEN (SELECT erased_at FROM erasures"
        "   WHERE team = a.team AND digest = erasure_digest(a.team, a.player)) END"
        " FROM unnest($1::text[], $2::text[]) WITH ORDINALITY a (team, player, n)"
        " LEFT JOIN LATERAL (SELECT * FROM people"
        "  WHERE team = a.team AND player = a.player OFFSET 0) p ON true ORDER BY n";
    return db_gather(db, SELECT, DB_ARGS(db_text(team), db_text(player)));
}

struct person db_person_read(struct db_rows *rows)
{
    if (!db_next(rows)) {
        return (struct person){0};
    }
    struct person person = {
        .profile = {db_get_text(rows, 2), db_get_text(rows, 3), db_get_bool(rows, 4)},
        .asked_at = db_get_int64(rows, 5),
        .erased_at = db_get_int64(rows, 6),
    };
    struct db *db = db_of(rows);
    db_recall(db, asked_note(db, db_get_text(rows, 0), db_get_text(rows, 1)), &person.asked_at);
    return person;
}

void db_person_asked(struct db *db, const char *team, const char *player, int64_t now)
{
    static const char UPSERT[] =
        "INSERT INTO people (team, player, asked_at)"
        " SELECT team, player, max(at) FROM unnest($1::text[], $2::text[], $3::int8[])"
        "  a (team, player, at) GROUP BY team, player ORDER BY team, player"
        " ON CONFLICT (team, player) DO UPDATE SET asked_at = excluded.asked_at";
    db_defer(db, DB_LOCKS_PEOPLE, UPSERT, DB_ARGS(db_text(team), db_text(player), db_int(now)));
    db_note(db, asked_note(db, team, player), now);
}

void db_person_update(struct db *db, const char *team, const char *player,
                      const struct profile *profile)
{
    static const char UPDATE[] =
        "UPDATE people SET name = $3, timezone = $4, deactivated = $5"
        " WHERE team = $1 AND player = $2"
        " AND (name, timezone, deactivated) IS DISTINCT FROM ($3::text, $4::text, $5::bool)";
    db_query(db, UPDATE,
             DB_ARGS(db_text(team), db_text(player), db_text(profile->name),
                     db_text(profile->timezone), db_bool(profile->deactivated)));
}
