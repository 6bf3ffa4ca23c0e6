#include <inttypes.h>

#include "core/base/calendar.h"
#include "db/engine/migrate.h"
#include "db/engine/pool.h"
#include "db/outbox/status.h"
#include "db/workspaces/installations.h"
#include "db/workspaces/overview.h"
#include "db/workspaces/sockets.h"
#include "server/app/app.h"
#include "server/app/backups.h"
#include "server/app/cli/doctor/doctor.h"
#include "server/base/clock.h"

enum {
    READ_MS = 30000,
    TICKS_STOPPED_MINUTES = 15,
    BACKUPS_STOPPED_HOURS = 26,
};

static void read_records(struct db *db, void *context)
{
    struct doctor *doctor = context;
    const char *problem = db_storage_problem(db);
    if (problem != NULL) {
        doctor_fail(
            doctor, "postgres",
            "%s, so no share can be stored\nMake room, or grant what docs/postgres.md lists.",
            problem);
    }
    doctor->last_tick_at = db_status_read(db).last_tick_at;
    struct socket_report report = db_socket_report_read(db);
    doctor->socket_reported_at = report.at;
    doctor->socket_strangers = db_socket_strangers(db);
    buffer_clear(&doctor->socket_trouble);
    buffer_add(&doctor->socket_trouble, report.trouble);
    for (struct db_rows *rows = db_installations_list(db); db_next(rows);) {
        json_set_text(doctor->sealed_tokens, db_get_text(rows, 0), db_get_text(rows, 1));
    }
    for (struct db_rows *rows = db_playing_teams(db); db_next(rows);) {
        json_object_set_new(doctor->playing_teams, db_get_text(rows, 0), json_true());
    }
}

static void check_tables(struct doctor *doctor, const char *schema)
{
    struct db_pool *pool = app_open_pool(doctor->config.database_url);
    int failures = doctor->failures;
    doctor->has_records =
        db_snapshot(pool, clock_steady_ms() + READ_MS, read_records, doctor) == DB_OK;
    db_pool_free(pool);
    if (doctor->failures > failures) {
        return;
    }
    if (doctor->has_records) {
        doctor_say("ok", "postgres", "%s", schema);
    } else {
        doctor_fail(doctor, "postgres",
                    "cannot read the tables\nConnect as the role that ran the migrations.");
    }
}

void doctor_check_database(struct doctor *doctor)
{
    static const char *const REMEDIES[] = {
        [SCHEMA_BEHIND] = "Starting `wordle-golf serve` does that too.",
        [SCHEMA_UNREACHABLE] = "Start Postgres, or correct the host, database, user and password "
                               "in DATABASE_URL.",
        [SCHEMA_REFUSED] = "Put that right, or point DATABASE_URL at another database.",
    };
    if (doctor->config.database_url == NULL) {
        doctor_say("skip", "postgres", "needs DATABASE_URL");
        return;
    }
    struct buffer report = {0};
    enum schema_state state = db_inspect_schema(doctor->config.database_url, &report);
    if (state == SCHEMA_READY) {
        check_tables(doctor, buffer_text(&report));
    } else {
        doctor_fail(doctor, "postgres", "%s\n%s", buffer_text(&report), REMEDIES[state]);
    }
    buffer_release(&report);
}

void doctor_check_backups(struct doctor *doctor)
{
    const char *directory = doctor->config.backups;
    if (directory == NULL) {
        return;
    }
    int64_t newest = backups_newest(directory);
    int64_t hours = (clock_real() - newest) / INSTANT_HOUR;
    if (newest == 0 || hours >= BACKUPS_STOPPED_HOURS) {
        doctor_fail(doctor, "backups",
                    "%s has none from the last day\nThe server takes one each day that it runs. "
                    "If it is running, its log says why it could not.",
                    directory);
    } else {
        doctor_say("ok", "backups", "the newest in %s is %" PRId64 " h old", directory, hours);
    }
}

void doctor_check_tick(struct doctor *doctor)
{
    static const char REMEDY[] = "With the server running, have a scheduler call /cron/tick with "
                                 "CRON_SECRET every minute, or set WORDLE_GOLF_TICK_SECONDS=60.";
    int64_t age = clock_game(doctor->config.clock_file) - doctor->last_tick_at;
    if (!doctor->has_records) {
        doctor_say("skip", "tick", "needs Postgres");
    } else if (doctor->last_tick_at == 0) {
        doctor_fail(doctor, "tick", "there has been none, so no standings are posted\n%s", REMEDY);
    } else if (age > TICKS_STOPPED_MINUTES * INSTANT_MINUTE) {
        doctor_fail(doctor, "tick", "the last was %" PRId64 " minutes ago\n%s",
                    age / INSTANT_MINUTE, REMEDY);
    } else {
        doctor_say("ok", "tick", "the last was %" PRId64 " s ago",
                   age > 0 ? age / INSTANT_SECOND : 0);
    }
}
