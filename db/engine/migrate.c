#include "db/engine/migrate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "db/engine/connection.h"

enum {
    OLDEST_POSTGRES = 150000,
    SCHEMA_QUERY_MS = 5000,
    MIGRATION_MS = 30 * 60 * 1000, /* also for waiting while another server migrates */
};

static const char INCOMPATIBLE_MARK[] = "-- incompatible:";

/*
 * The lock's number is arbitrary. It ends with the transaction, so it works behind a pooler.
 * Running replicas queue behind a migration that waits for a table, so it gives up well within
 * Slack's 3 s.
 */
static const char LOCK[] = "BEGIN ISOLATION LEVEL READ COMMITTED;"
                           "SELECT pg_advisory_xact_lock(20210619);"
                           "SET LOCAL lock_timeout = '1s';"
                           "SET LOCAL idle_in_transaction_session_timeout = '10s';"
                           "CREATE TABLE IF NOT EXISTS schema_migrations ("
                           " version integer PRIMARY KEY, name text NOT NULL, incompatible text,"
                           " applied_at timestamptz NOT NULL DEFAULT now())";

static bool is_one_of(const char *word, const char *list)
{
    return word != NULL && strstr(list, word) != NULL;
}

/* The last result of what was sent, or the first failure. NULL without an answer in time. */
static PGresult *await_answer(PGconn *link, int sent, int limit_ms)
{
    int64_t deadline_ms = clock_steady_ms() + limit_ms;
    PGresult *last = NULL;
    while (sent == 1 && connection_await(link, deadline_ms) == EXCHANGE_OK) {
        PGresult *next = PQgetResult(link);
        if (next == NULL) {
            return last;
        }
        PQclear(last);
        last = next;
    }
    PQclear(last);
    return NULL;
}

static PGresult *execute(PGconn *link, const char *sql, int limit_ms)
{
    return await_answer(link, PQsendQuery(link, sql), limit_ms);
}

/* Consumes the result. */
static enum schema_state check(PGresult *result, const char *step, struct buffer *report)
{
    ExecStatusType status = PQresultStatus(result);
    enum schema_state state = SCHEMA_READY;
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK && status != PGRES_EMPTY_QUERY) {
        const char *sqlstate = PQresultErrorField(result, PG_DIAG_SQLSTATE);
        buffer_clear(report);
        buffer_printf(report, "%s failed: %s", step, sqlstate == NULL ? "no answer" : "");
        bool refused = connection_explain(result, report) == EXCHANGE_REFUSED ||
                       is_one_of(sqlstate, "0A000 25001"); /* not supported, or not in a block */
        state = refused ? SCHEMA_REFUSED : SCHEMA_UNREACHABLE;
        if (is_one_of(sqlstate, "42501 3F000")) { /* no privilege, or no schema to create in */
            buffer_add(report,
                       ". Give the role a schema of its own, or have the tables' owner run "
                       "`wordle-golf migrate` and grant it their use: see docs/postgres.md");
        }
    }
    PQclear(result);
    return state;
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

static bool is_known(int version)
{
    for (size_t i = 0; i < db_migration_count; i++) {
        if (db_migrations[i].version == version) {
            return true;
        }
    }
    return false;
}

/*
 * SCHEMA_READY if there is a list of our migrations, and SCHEMA_BEHIND if one can be made. Other
 * tools give theirs the same name, which does no harm later in the search path.
 */
static enum schema_state find_list(PGconn *link, struct buffer *report)
{
    static const char SELECT[] = "SELECT EXISTS (SELECT FROM pg_attribute"
                                 "  WHERE attrelid = c.oid AND attname = 'incompatible'),"
                                 " nspname = current_schema(), nspname"
                                 " FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
                                 " WHERE c.oid = to_regclass('schema_migrations')";
    PGresult *found = execute(link, SELECT, SCHEMA_QUERY_MS);
    if (PQresultStatus(found) != PGRES_TUPLES_OK) {
        return check(found, "reading the schema's version", report);
    }
    enum schema_state state = SCHEMA_BEHIND;
    if (PQntuples(found) > 0 && PQgetvalue(found, 0, 0)[0] == 't') {
        state = SCHEMA_READY;
    } else if (PQntuples(found) > 0 && PQgetvalue(found, 0, 1)[0] == 't') {
        buffer_printf(report,
                      "the table %s.schema_migrations is another tool's. Give the role a schema of "
                      "its own, with CREATE SCHEMA AUTHORIZATION \"%s\"",
                      PQgetvalue(found, 0, 2), PQuser(link));
        state = SCHEMA_REFUSED;
    }
    PQclear(found);
    return state;
}

/* Sets `applied`, unless the database is empty. The caller clears it. */
static enum schema_state compare(PGconn *link, PGresult **applied, struct buffer *report)
{
    enum schema_state list = find_list(link, report);
    if (list != SCHEMA_READY) {
        return list;
    }
    PGresult *rows =
        execute(link, "SELECT version, name, incompatible FROM schema_migrations", SCHEMA_QUERY_MS);
    if (PQresultStatus(rows) != PGRES_TUPLES_OK) {
        return check(rows, "reading the schema's version", report);
    }
    *applied = rows;
    for (int row = 0; row < PQntuples(*applied); row++) {
        if (!is_known(version_in(*applied, row)) && !PQgetisnull(*applied, row, 2)) {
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
    enum schema_state state =
        check(execute(link, migration->sql, MIGRATION_MS), migration->name, report);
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
    int sent = PQsendQueryParams(link,
                                 "INSERT INTO schema_migrations (version, name, incompatible)"
                                 " VALUES ($1, $2, trim($3))",
                                 3, NULL, values, NULL, NULL, 0);
    buffer_release(&reason);
    buffer_printf(report, "%s%s", report->length == 0 ? "applied " : ", ", migration->name);
    return check(await_answer(link, sent, SCHEMA_QUERY_MS), migration->name, report);
}

static enum schema_state apply_pending(PGconn *link, struct buffer *report)
{
    PGresult *applied = NULL;
    enum schema_state state =
        check(execute(link, LOCK, MIGRATION_MS), "locking the schema", report);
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
    if (state == SCHEMA_READY) {
        state = check(execute(link, "COMMIT", MIGRATION_MS), "migrating", report);
    }
    return state;
}

static enum schema_state examine(const char *url, bool migrate, struct buffer *report)
{
    PGconn *link = dial_primary(url, report);
    if (link == NULL) {
        return SCHEMA_UNREACHABLE;
    }
    PQsetnonblocking(link, 1);
    enum schema_state state = SCHEMA_REFUSED;
    /* SQL_ASCII converts nothing, and so holds UTF-8 as it is. */
    const char *encoding = PQparameterStatus(link, "server_encoding");
    if (PQserverVersion(link) < OLDEST_POSTGRES) {
        buffer_printf(report, "PostgreSQL %d is too old: 15 or later is needed",
                      PQserverVersion(link) / 10000);
    } else if (encoding != NULL && !is_one_of(encoding, "UTF8 SQL_ASCII")) {
        buffer_printf(report,
                      "the database's encoding is %s, which cannot hold emoji or many names. Make "
                      "one in UTF8: createdb --template template0 --encoding UTF8 --locale C NAME",
                      encoding);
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
