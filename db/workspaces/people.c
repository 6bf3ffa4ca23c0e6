#include "db/workspaces/people.h"

struct db_rows *db_person_request(struct db *db, const char *team, const char *player)
{
    static const struct db_statement SELECT = {
        "SELECT n, name, timezone, deactivated, asked_at, "
        " CASE WHEN EXISTS (SELECT FROM erasures WHERE team = a.team OFFSET 0) THEN (SELECT "
        "erased_at"
        "  FROM erasures WHERE team = a.team AND digest = erasure_digest(a.team, a.player)) END"
        " FROM unnest($1::text[], $2::text[]) WITH ORDINALITY a (team, player, n)"
        " LEFT JOIN LATERAL (SELECT * FROM people"
        "  WHERE team = a.team AND player = a.player OFFSET 0) p ON true ORDER BY n",
        DB_GATHERED_READ};
    return db_run(db, &SELECT, DB_ARGS(db_text(team), db_text(player)));
}

struct person db_person_read(struct db_rows *rows)
{
    if (!db_next(rows)) {
        return (struct person){0};
    }
    return (struct person){
        .profile = {db_get_text(rows, 0), db_get_text(rows, 1), db_get_bool(rows, 2)},
        .asked_at = db_get_int64(rows, 3),
        .erased_at = db_get_int64(rows, 4),
    };
}

void db_person_asked(struct db *db, const char *team, const char *player, int64_t now)
{
    static const struct db_statement UPSERT = {
        "INSERT INTO people (team, player, asked_at)"
        " SELECT team, player, max(at) FROM unnest($1::text[], $2::text[], $3::int8[])"
        "  a (team, player, at) GROUP BY team, player ORDER BY team, player"
        " ON CONFLICT (team, player) DO UPDATE SET asked_at = excluded.asked_at",
        DB_AT_COMMIT};
    db_run(db, &UPSERT, DB_ARGS(db_text(team), db_text(player), db_int(now)));
}

void db_person_update(struct db *db, const char *team, const char *player,
                      const struct profile *profile)
{
    static const struct db_statement UPDATE = {
        .sql =
            "UPDATE people SET name = $3, timezone = $4, deactivated = $5"
            " WHERE team = $1 AND player = $2"
            " AND (name, timezone, deactivated) IS DISTINCT FROM ($3::text, $4::text, $5::bool)"};
    db_run(db, &UPDATE,
           DB_ARGS(db_text(team), db_text(player), db_text(profile->name),
                   db_text(profile->timezone), db_bool(profile->deactivated)));
}
