#include "db/migrate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "db/connection.h"

enum {
    OLDEST_POSTGRES = 150000
};

static const char INCOMPATIBLE_MARK[] = "-- incompatible:";

/* The lock's number is arbitrary. It ends with the transaction, so it works behind a pooler. */
static const char LOCK[] = "BEGIN ISOLATION LEVEL READ COMMITTED;"
                           "SELECT pg_advisory_xact_lock(20210619);"
                           "CREATE TABLE IF NOT EXISTS schema_migrations ("
                           " version integer PRIMARY KEY, name text NOT NULL, incompatible text,"
                           " applied_at timestamptz NOT NULL DEFAULT now())";

/* Consumes the result. */
static enum schema_state check(PGconn *link, PGresult *result, const char *step,
                               struct buffer *report)
{
    ExecStatusType status = PQresultStatus(result);
    PQclear(result);
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) {
        return SCHEMA_READY;
    }
    buffer_clear(report);
    buffer_printf(report, "%s failed: %s", step, PQerrorMessage(link));
    return PQstatus(link) == CONNECTION_OK ? SCHEMA_REFUSED : SCHEMA_UNREACHABLE;
}

static int version_in(const PGresult *applied, int row)
{
    return (int)strtol(PQgetvalue(applied, row, 0), NULL, 10);
}

static bool is_applied(const PGresult *applied, int version)
{
    for (int row = 0; row < PQntuples(applied); row++) {
        if (version_in(applied, row) == version) {
            return true;
        }
    }
    return false;
}

/* Sets `applied`, which is NULL for an empty database. The caller clears it. */
static enum schema_state compare(PGconn *link, PGresult **applied, struct buffer *report)
{
    *applied = PQexec(link, "SELECT version, name, incompatible FROM schema_migrations");
    if (PQresultStatus(*applied) != PGRES_TUPLES_OK) {
        PGresult *failure = *applied;
        const char *sqlstate = PQresultErrorField(failure, PG_DIAG_SQLSTATE);
        *applied = NULL;
        if (sqlstate == NULL || strcmp(sqlstate, "42P01") != 0) { /* undefined_table */
            return check(link, failure, "reading the schema's version", report);
        }
        PQclear(failure);
    }
    int newest_known = db_migrations[db_migration_count - 1].version;
    for (int row = 0; row < PQntuples(*applied); row++) {
        if (version_in(*applied, row) > newest_known && !PQgetisnull(*applied, row, 2)) {
            buffer_printf(report,
                          "migration %d (%s) in the database is incompatible with this older "
                          "version: %s. Upgrade wordle-golf",
                          version_in(*applied, row), PQgetvalue(*applied, row, 1),
                          PQgetvalue(*applied, row, 2));
            return SCHEMA_REFUSED;
        }
    }
    for (size_t i = 0; i < db_migration_count; i++) {
        if (!is_applied(*applied, db_migrations[i].version)) {
            return SCHEMA_BEHIND;
        }
    }
    return SCHEMA_READY;
}

static enum schema_state apply(PGconn *link, const struct migration *migration,
                               struct buffer *report)
{
    enum schema_state state = check(link, PQexec(link, migration->sql), migration->name, report);
    if (state != SCHEMA_READY) {
        return state;
    }
    struct buffer reason = {0};
    if (strncmp(migration->sql, INCOMPATIBLE_MARK, strlen(INCOMPATIBLE_MARK)) == 0) {
        const char *rest = migration->sql + strlen(INCOMPATIBLE_MARK);
        buffer_add_bytes(&reason, rest, strcspn(rest, "\n"));
    }
    char version[16];
    (void)snprintf(version, sizeof version, "%d", migration->version);
    const char *const values[] = {version, migration->name, reason.bytes};
    PGresult *result = PQexecParams(link,
                                    "INSERT INTO schema_migrations (version, name, incompatible)"
                                    " VALUES ($1, $2, trim($3))",
                                    3, NULL, values, NULL, NULL, 0);
    buffer_release(&reason);
    buffer_printf(report, "%s%s", report->length == 0 ? "applied " : ", ", migration->name);
    return check(link, result, migration->name, report);
}

static enum schema_state apply_pending(PGconn *link, struct buffer *report)
{
    PGresult *applied = NULL;
    enum schema_state state = check(link, PQexec(link, LOCK), "locking the schema", report);
    if (state == SCHEMA_READY) {
        /* Another server may have got there first. */
        state = compare(link, &applied, report);
    }
    if (state == SCHEMA_BEHIND) {
        state = SCHEMA_READY;
        for (size_t i = 0; i < db_migration_count && state == SCHEMA_READY; i++) {
            if (!is_applied(applied, db_migrations[i].version)) {
                state = apply(link, &db_migrations[i], report);
            }
        }
    }
    PQclear(applied);
    return state == SCHEMA_READY ? check(link, PQexec(link, "COMMIT"), "migrating", report) : state;
}

static enum schema_state examine(const char *url, bool migrate, struct buffer *report)
{
    PGconn *link = connection_dial(url, report);
    if (link == NULL) {
        return SCHEMA_UNREACHABLE;
    }
    enum schema_state state = SCHEMA_REFUSED;
    if (PQserverVersion(link) < OLDEST_POSTGRES) {
        buffer_printf(report, "PostgreSQL %d is too old: 15 or later is needed",
                      PQserverVersion(link) / 10000);
    } else {
        PGresult *applied = NULL;
        state = compare(link, &applied, report);
        PQclear(applied);
    }
    if (state == SCHEMA_BEHIND && migrate) {
        state = apply_pending(link, report);
    }
    PQfinish(link);
    if (state == SCHEMA_BEHIND) {
        buffer_add(report, "the schema is not up to date: run `wordle-golf migrate`");
    } else if (report->length == 0) {
        buffer_add(report, "the schema is up to date");
    }
    return state;
}

enum schema_state db_migrate(const char *url, struct buffer *report)
{
    return examine(url, true, report);
}

enum schema_state db_inspect_schema(const char *url, struct buffer *report)
{
    return examine(url, false, report);
}
