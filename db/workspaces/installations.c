#include "db/workspaces/installations.h"

struct db_rows *db_installation_request(struct db *db, const char *team)
{
    /* OFFSET 0: a plain join, if planned while the table was small, reads every row. */
    static const char SELECT[] =
        "SELECT n, encode(token, 'hex') FROM unnest($1::text[]) WITH ORDINALITY a (team, n),"
        " LATERAL (SELECT token FROM installations WHERE team = a.team OFFSET 0) i ORDER BY n";
    return db_gather(db, SELECT, DB_ARGS(db_text(team)));
}

const char *db_installation_read(struct db_rows *rows)
{
    return db_next(rows) ? db_get_text(rows, 0) : NULL;
}

bool db_installation_save(struct db *db, const char *team, const char *sealed, int64_t now)
{
    static const char UPSERT[] =
        "INSERT INTO installations (team, token, installed_at)"
        " VALUES ($1, decode($2, 'hex'), $3) ON CONFLICT (team) DO UPDATE"
        " SET token = excluded.token, installed_at = excluded.installed_at,"
        "  uninstalled_at = NULL WHERE NOT installations.erasing RETURNING 1";
    return db_next(db_query(db, UPSERT, DB_ARGS(db_text(team), db_text(sealed), db_int(now))));
}

static const char SILENCE[] =
    "UPDATE channels SET absence = 'token' WHERE team = $1 AND absence IS NULL";

bool db_installation_end(struct db *db, const char *team, int64_t happened_at, int64_t now)
{
    /* A workspace from one-workspace mode has channels, but may have no installation. */
    static const char END[] =
        "INSERT INTO installations (team, installed_at, uninstalled_at)"
        " SELECT $1::text, 0, $3::int8"
        " WHERE EXISTS (SELECT FROM installations WHERE team = $1::text)"
        "  OR EXISTS (SELECT FROM channels WHERE team = $1::text)"
        " ON CONFLICT (team) DO UPDATE"
        " SET token = NULL, uninstalled_at = excluded.uninstalled_at"
        " WHERE installations.token IS NOT NULL AND installations.installed_at <= $2::int8"
        " RETURNING 1";
    bool ended =
        db_next(db_query(db, END, DB_ARGS(db_text(team), db_int(happened_at), db_int(now))));
    if (ended) {
        db_query(db, SILENCE, DB_ARGS(db_text(team)));
    }
    return ended;
}

void db_installation_condemn(struct db *db, const char *team, int64_t now)
{
    static const char CONDEMN[] =
        "INSERT INTO installations (team, installed_at, uninstalled_at, erasing)"
        " VALUES ($1, 0, $2, true) ON CONFLICT (team) DO UPDATE SET token = NULL, erasing = true,"
        " uninstalled_at = coalesce(installations.uninstalled_at, excluded.uninstalled_at)";
    db_query(db, CONDEMN, DB_ARGS(db_text(team), db_int(now)));
    db_query(db, SILENCE, DB_ARGS(db_text(team)));
}

void db_installation_reseal(struct db *db, const char *team, const char *old, const char *sealed)
{
    static const char UPDATE[] = "UPDATE installations SET token = decode($3, 'hex')"
                                 " WHERE team = $1 AND token = decode($2, 'hex')";
    db_query(db, UPDATE, DB_ARGS(db_text(team), db_text(old), db_text(sealed)));
}

const char *db_installation_lock_expired(struct db *db, int64_t instant, int skip)
{
    static const char LOCK[] =
        "UPDATE installations SET erasing = true WHERE team ="
        " (SELECT team FROM installations WHERE uninstalled_at < $1::int8"
        "  ORDER BY uninstalled_at, team OFFSET $2 LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING team";
    return db_get_text(db_query_row(db, LOCK, DB_ARGS(db_int(instant), db_int(skip))), 0);
}

bool db_installation_erase(struct db *db, const char *team)
{
    static const char BATCH[] = "SELECT WHERE NOT erase_workspace_batch($1)";
    static const char DELETE[] = "DELETE FROM installations WHERE team = $1";
    bool emptied = db_next(db_query(db, BATCH, DB_ARGS(db_text(team))));
    if (emptied) {
        db_query(db, DELETE, DB_ARGS(db_text(team)));
    }
    return emptied;
}

struct db_rows *db_installations_list(struct db *db)
{
    static const char SELECT[] =
        "SELECT team, encode(token, 'hex') FROM installations WHERE token IS NOT NULL"
        " ORDER BY installed_at, team";
    return db_query(db, SELECT, DB_NO_ARGS);
}

struct db_rows *db_playing_teams(struct db *db)
{
    static const char SELECT[] =
        "SELECT team FROM (SELECT DISTINCT team FROM channels) c WHERE NOT EXISTS"
        " (SELECT FROM installations WHERE team = c.team AND token IS NULL) ORDER BY team";
    return db_query(db, SELECT, DB_NO_ARGS);
}

bool db_state_spend(struct db *db, const char *state, int64_t expires_at)
{
    static const char INSERT[] = "INSERT INTO spent_states (state, expires_at) VALUES ($1, $2)"
                                 " ON CONFLICT DO NOTHING RETURNING 1";
    return db_next(db_query(db, INSERT, DB_ARGS(db_text(state), db_int(expires_at))));
}

void db_states_prune(struct db *db, int64_t expired_before)
{
    static const char DELETE[] = "DELETE FROM spent_states WHERE expires_at < $1::int8";
    db_query(db, DELETE, DB_ARGS(db_int(expired_before)));
}
