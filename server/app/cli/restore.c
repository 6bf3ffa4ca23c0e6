#include <stdio.h>
#include <stdlib.h>

#include "db/engine/pool.h"
#include "db/golf/zones.h"
#include "server/app/app.h"
#include "server/app/backups.h"
#include "server/app/cli/cli.h"
#include "server/archive/restore.h"
#include "server/base/clock.h"

enum {
    RESTORE_MS = 6 * 60 * 60 * 1000,
    REHEARSED_BYTES_MAX = 32 * 1024 * 1024,
};

static void run_check(struct db *db, void *context)
{
    struct zones zones = db_zones(db);
    if (!db_failed(db) && !restore_check(context, zones)) {
        db_roll_back(db);
    }
}

static void run_write(struct db *db, void *context)
{
    restore_write(context, db);
}

static int refuse(const char *path, const struct restore *restore)
{
    return cli_fail(EXIT_FAILURE, "%s: %s. Nothing was restored.", path,
                    buffer_text(&restore->problem));
}

static int report(const char *path, const struct restore *restore, enum db_status status)
{
    if (status == DB_OK) {
        printf("restored channels: %zu, submissions: %zu, rounds: %zu, rooms: %zu\n",
               restore->counts[PART_CHANNEL], restore->counts[PART_SUBMISSION],
               restore->counts[PART_ROUND], restore->counts[PART_ROOM]);
        return EXIT_SUCCESS;
    }
    if (status == DB_ROLLED_BACK) {
        return refuse(path, restore);
    }
    return cli_fail(EXIT_FAILURE, "%s",
                    status == DB_FAILED
                        ? "Postgres refused the data. Nothing was restored."
                        : "DATABASE_URL: Postgres stopped answering. Run the restore again: it is"
                          " all or nothing, and says so if the channels are there already.");
}

/*
 * Writing checks the file too. Checking it first spares a needless migration, which is not worth
 * reading a large file twice.
 */
static int restore_into(const struct config *config, const char *path, struct restore *restore)
{
    const char *url = config->database_url;
    struct buffer schema = {0};
    enum schema_state state = db_inspect_schema(url, &schema);
    enum db_status status = DB_OK;
    if (state == SCHEMA_READY || state == SCHEMA_BEHIND) {
        int64_t deadline_ms = clock_steady_ms() + RESTORE_MS;
        struct db_pool *pool = app_open_pool(url);
        if (state == SCHEMA_BEHIND && restore->document.length <= REHEARSED_BYTES_MAX) {
            status = db_snapshot(pool, deadline_ms, run_check, restore);
        }
        buffer_clear(&schema);
        state = status == DB_OK ? backups_migrate(config, &schema) : SCHEMA_READY;
        if (status == DB_OK && state == SCHEMA_READY) {
            status = db_transact(pool, deadline_ms, run_write, restore);
        }
        db_pool_free(pool);
    }
    int exit_status = state == SCHEMA_READY
                          ? report(path, restore, status)
                          : cli_fail(EXIT_FAILURE, "DATABASE_URL: %s", buffer_text(&schema));
    buffer_release(&schema);
    return exit_status;
}

static int restore_file(const struct config *config, const char *path)
{
    const char *name = path[0] == '-' ? "standard input" : path;
    struct restore restore = {.now = clock_real()};
    bool opened = document_open(path, &restore.document, &restore.problem);
    int status = opened ? restore_into(config, name, &restore) : refuse(name, &restore);
    if (opened) {
        document_close(&restore.document);
    }
    buffer_release(&restore.problem);
    return status;
}

int cli_restore(int argc, char **argv)
{
    return cli_run_on_file(argc, argv, restore_file);
}
