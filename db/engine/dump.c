#include "db/engine/dump.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/memory.h"
#include "db/engine/connection.h"
#include "db/engine/migrate.h"

enum {
    COMPLAINT_BYTES_MAX = 1000
};

#define OUR_SERVERS                                                                                \
    "FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user"          \
    " AND application_name = 'wordle-golf' AND pid <> pg_backend_pid()"

struct target {
    struct arena texts;
    const char *schema;
    const char *quoted_schema;
    bool has_tables;
    const char *bystander; /* something not ours that would go with the schema, or NULL */
    bool served;
    char **environment;
};

/* The connection as libpq's variables, since anyone can read a password on a command line. */
static void describe_connection(struct target *target, const char *url)
{
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    size_t count = 0;
    for (const PQconninfoOption *each = options; each != NULL && each->keyword != NULL; each++) {
        count++;
    }
    size_t inherited = 0;
    while (environ[inherited] != NULL) {
        inherited++;
    }
    char **list = arena_new(&target->texts, count + inherited + 2, sizeof *list);
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        if (options[i].val != NULL && options[i].envvar != NULL) {
            list[length++] =
                arena_printf(&target->texts, "%s=%s", options[i].envvar, options[i].val);
        }
    }
    list[length++] = arena_printf(&target->texts, "PGTARGETSESSIONATTRS=primary");
    for (size_t i = 0, own = length; i < inherited; i++) {
        size_t given = 0;
        while (given < own && strncmp(list[given], environ[i], strcspn(environ[i], "=") + 1) != 0) {
            given++;
        }
        if (given == own) {
            list[length++] = environ[i];
        }
    }
    target->environment = list;
    PQconninfoFree(options);
}

static bool migrations_say(const char *words)
{
    size_t i = 0;
    while (i < db_migration_count && strstr(db_migrations[i].sql, words) == NULL) {
        i++;
    }
    return i < db_migration_count;
}

static bool has_newer_migrations(PGconn *link)
{
    PGresult *row = PQexec(link, "SELECT max(version) FROM schema_migrations");
    bool newer = PQntuples(row) == 1 && strtol(PQgetvalue(row, 0, 0), NULL, 10) >
                                            db_migrations[db_migration_count - 1].version;
    PQclear(row);
    return newer;
}

/* A table, view or function is ours if a migration makes it, as a later release's may have. */
static void find_bystander(struct target *target, PGconn *link)
{
    static const char SELECT[] =
        "SELECT pg_describe_object(class, id, 0), made_by FROM pg_namespace n, LATERAL ("
        " SELECT tableoid, oid, CASE WHEN pg_get_userbyid(relowner) = current_user"
        "  THEN CASE relkind WHEN 'v' THEN 'VIEW ' ELSE 'TABLE ' END || relname || ' ' END"
        "  FROM pg_class WHERE relnamespace = n.oid AND relkind IN ('r', 'p', 'v', 'm', 'f')"
        "  AND NOT ($2 AND relname = 'schema_migrations')"
        " UNION ALL SELECT tableoid, oid, 'FUNCTION ' || proname || '(' FROM pg_proc"
        "  WHERE pronamespace = n.oid"
        " UNION ALL SELECT tableoid, oid, NULL FROM pg_extension WHERE extnamespace = n.oid"
        " UNION ALL SELECT classid, objid, NULL FROM pg_depend JOIN pg_class c"
        "  ON (refclassid, refobjid) = (c.tableoid, c.oid) WHERE relnamespace = n.oid"
        "  AND deptype = 'n'"
        "  AND (pg_identify_object_as_address(classid, objid, 0)).object_names[1] <> nspname"
        ") o (class, id, made_by) WHERE nspname = $1 ORDER BY made_by NULLS FIRST";
    bool newer = target->has_tables && has_newer_migrations(link);
    const char *const values[] = {target->schema, target->has_tables ? "t" : "f"};
    PGresult *rows = PQexecParams(link, SELECT, 2, NULL, values, NULL, NULL, 0);
    target->bystander = PQresultStatus(rows) == PGRES_TUPLES_OK ? NULL : "what cannot be listed";
    for (int i = 0; target->bystander == NULL && i < PQntuples(rows); i++) {
        if (!target->has_tables || PQgetisnull(rows, i, 1) ||
            !(newer || migrations_say(PQgetvalue(rows, i, 1)))) {
            target->bystander = arena_printf(&target->texts, "%s", PQgetvalue(rows, i, 0));
        }
    }
    PQclear(rows);
}

/* Release its `texts` either way. */
static bool find_target(struct target *target, const char *url, struct buffer *reason)
{
    static const char SELECT[] =
        "SELECT nspname, quote_ident(nspname), ours IS NOT NULL,"
        " EXISTS (SELECT " OUR_SERVERS "), pg_backend_pid()"
        " FROM (SELECT (SELECT relnamespace FROM pg_class c JOIN pg_attribute ON attrelid = c.oid"
        "  WHERE c.oid = to_regclass('schema_migrations') AND attname = 'incompatible')) s (ours),"
        " pg_namespace n"
        " WHERE CASE WHEN ours IS NULL THEN nspname = current_schema() ELSE n.oid = ours END";
    PGconn *link = dial_primary(url, reason);
    if (link == NULL) {
        return false;
    }
    PGresult *row = PQexec(link, SELECT);
    bool found = PQntuples(row) == 1;
    if (found && strtol(PQgetvalue(row, 0, 4), NULL, 10) != PQbackendPID(link)) {
        /* The programs change a session's settings, which a pooler would pass on to the server. */
        buffer_add(reason, "DATABASE_URL leads to a pooler, and backups need Postgres itself");
        found = false;
    } else if (found) {
        target->schema = arena_printf(&target->texts, "%s", PQgetvalue(row, 0, 0));
        target->quoted_schema = arena_printf(&target->texts, "%s", PQgetvalue(row, 0, 1));
        target->has_tables = PQgetvalue(row, 0, 2)[0] == 't';
        target->served = PQgetvalue(row, 0, 3)[0] == 't';
        find_bystander(target, link);
        describe_connection(target, url);
    } else {
        buffer_printf(reason, "cannot find the role's schema. %s", PQerrorMessage(link));
    }
    PQclear(row);
    PQfinish(link);
    return found;
}

static void add_complaint(struct buffer *reason, const char *program, int complaints)
{
    char text[COMPLAINT_BYTES_MAX + 1] = "";
    if (pread(complaints, text, COMPLAINT_BYTES_MAX, 0) <= 0) {
        buffer_printf(reason, "%s was stopped", program);
    }
    /* Later lines can quote a row. */
    buffer_add_bytes(reason, text, strcspn(text, "\n"));
}

/* `input` and `output` are descriptors, or -1 for none. */
static bool run(const struct target *target, const char *const *arguments, int input, int output,
                struct buffer *reason)
{
    int complaints = memfd_create("complaints", MFD_CLOEXEC);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    if (input >= 0) {
        posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    }
    if (output >= 0) {
        posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    }
    posix_spawn_file_actions_adddup2(&files, complaints, STDERR_FILENO);
    pid_t child = 0;
    int status = -1;
    int error = posix_spawnp(&child, arguments[0], &files, NULL, (char *const *)arguments,
                             target->environment);
    while (error == 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (error != 0) {
        buffer_printf(reason, "cannot run %s, which comes with Postgres's client programs: %s",
                      arguments[0], strerror(error));
    } else if (status != 0) {
        add_complaint(reason, arguments[0], complaints);
    }
    posix_spawn_file_actions_destroy(&files);
    close(complaints);
    return status == 0;
}

enum dump_outcome db_dump(const char *url, int file, struct buffer *reason)
{
    struct target target = {0};
    enum dump_outcome outcome = find_target(&target, url, reason) ? DUMP_NOTHING : DUMP_FAILED;
    if (target.has_tables) {
        const char *const dump[] = {"pg_dump",  "--no-password",      "--format=custom",
                                    "--schema", target.quoted_schema, "--lock-wait-timeout=60s",
                                    NULL};
        outcome = run(&target, dump, -1, file, reason) ? DUMP_DONE : DUMP_FAILED;
    }
    arena_release(&target.texts);
    return outcome;
}

/* The last step undoes it all if the file was of another schema, or another program. */
static bool replace_schema(struct target *target, int script, struct buffer *reason)
{
    const char *schema = target->quoted_schema;
    const char *before = arena_printf(&target->texts,
                                      "SET client_min_messages = error; DROP SCHEMA %s CASCADE;"
                                      " CREATE SCHEMA %s",
                                      schema, schema);
    const char *after = arena_printf(&target->texts,
                                     "SELECT incompatible FROM %s.schema_migrations LIMIT 1;"
                                     " SELECT pg_terminate_backend(pid) " OUR_SERVERS,
                                     schema);
    const char *const load[] = {"psql",
                                "--no-psqlrc",
                                "--no-password",
                                "--quiet",
                                "--output=/dev/null",
                                "--set=ON_ERROR_STOP=1",
                                "--single-transaction",
                                arena_printf(&target->texts, "--command=%s", before),
                                "--file=-",
                                arena_printf(&target->texts, "--command=%s", after),
                                NULL};
    return lseek(script, 0, SEEK_SET) == 0 && run(target, load, script, -1, reason);
}

/* By way of a whole script, so that a file that is cut short fails before anything is dropped. */
static bool load_into(struct target *target, int file, struct buffer *reason)
{
    FILE *script = tmpfile();
    if (script == NULL) {
        buffer_printf(reason, "cannot make a temporary file: %s", strerror(errno));
        return false;
    }
    const char *const unpack[] = {"pg_restore", "--no-owner",   "--no-privileges",
                                  "--schema",   target->schema, "--file=-",
                                  NULL};
    bool loaded = run(target, unpack, file, fileno(script), reason) &&
                  replace_schema(target, fileno(script), reason);
    (void)fclose(script);
    return loaded;
}

bool db_load(const char *url, int file, bool *served, struct buffer *reason)
{
    struct target target = {0};
    bool loaded = find_target(&target, url, reason);
    if (loaded && target.bystander != NULL) {
        buffer_printf(reason,
                      "replacing the schema %s would destroy %s, which is another role's or no "
                      "part of Wordle Golf. Connect as the owner of Wordle Golf's tables, and "
                      "first move or drop whatever else is in that schema or depends on it",
                      target.quoted_schema, target.bystander);
    }
    loaded = loaded && target.bystander == NULL && load_into(&target, file, reason);
    *served = target.served;
    arena_release(&target.texts);
    return loaded;
}
