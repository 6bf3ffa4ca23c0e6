#include "server/app/backups.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "core/base/calendar.h"
#include "server/base/clock.h"
#include "server/base/log.h"

enum {
    KEPT_DAYS = 14,
    RETRY_MS = 60 * 60 * 1000,
    NAME_SIZE = 80,
};

#define PREFIX "wordle-golf-"
#define OURS PREFIX "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]-[0-9]*-*."

/* By the host's clock, which is the one that its operator reads. */
static void add_time(struct buffer *text, const char *directory, bool of_day)
{
    time_t now = (time_t)(clock_real() / INSTANT_SECOND);
    struct tm local;
    char name[NAME_SIZE];
    localtime_r(&now, &local);
    (void)strftime(name, sizeof name, of_day ? PREFIX "%F-%H%M%S" : PREFIX "%F", &local);
    buffer_printf(text, "%s%s%s", directory, *directory != '\0' ? "/" : "", name);
}

/* Removes the files of that pattern from before `kept_from`. Returns the newest's time, or 0. */
static int64_t survey(const char *directory, const char *pattern, int64_t kept_from)
{
    int64_t newest = 0;
    DIR *listing = opendir(directory);
    for (const struct dirent *each; listing != NULL && (each = readdir(listing)) != NULL;) {
        struct stat status;
        if (fnmatch(pattern, each->d_name, 0) == 0 &&
            fstatat(dirfd(listing), each->d_name, &status, 0) == 0) {
            int64_t written = status.st_mtime * INSTANT_SECOND;
            newest = written > newest ? written : newest;
            if (written < kept_from) {
                unlinkat(dirfd(listing), each->d_name, 0);
            }
        }
    }
    if (listing != NULL) {
        closedir(listing);
    }
    return newest;
}

int64_t backups_newest(const char *directory)
{
    return survey(directory, OURS "dump", 0);
}

/* Never in place of one that was taken in the same second. */
static bool name_backup(const char *partial, const char *directory, const char *occasion,
                        struct buffer *path)
{
    for (;; sleep(1)) {
        buffer_clear(path);
        add_time(path, directory, true);
        buffer_printf(path, "-%s.dump", occasion);
        if (access(path->bytes, F_OK) != 0) {
            return rename(partial, path->bytes) == 0;
        }
    }
}

enum dump_outcome backups_take(const struct config *config, const char *occasion,
                               struct buffer *report)
{
    static const char UNFINISHED[] = ".partial";
    struct buffer partial = {0};
    struct buffer path = {0};
    add_time(&partial, config->backups, true);
    buffer_printf(&partial, "-XXXXXX%s", UNFINISHED);
    (void)mkdir(config->backups, S_IRWXU);
    int file = mkostemps(partial.bytes, (int)strlen(UNFINISHED), O_CLOEXEC);
    enum dump_outcome outcome = file >= 0 ? db_dump(config->database_url, file, report) : DUMP_DONE;
    if (outcome == DUMP_DONE && file >= 0 && fsync(file) == 0 &&
        name_backup(partial.bytes, config->backups, occasion, &path)) {
        buffer_add(report, path.bytes);
    } else if (outcome == DUMP_DONE) {
        buffer_printf(report, "cannot write in %s: %s", config->backups, strerror(errno));
        outcome = DUMP_FAILED;
    }
    if (file >= 0) {
        close(file);
        unlink(partial.bytes);
    }
    buffer_release(&path);
    buffer_release(&partial);
    return outcome;
}

void backups_take_nightly(const struct config *config)
{
    static int64_t retry_ms;
    if (config->backups == NULL || clock_steady_ms() < retry_ms) {
        return;
    }
    struct buffer todays = {0};
    struct buffer report = {0};
    add_time(&todays, "", false);
    buffer_add(&todays, "-*-nightly.dump");
    bool due = survey(config->backups, todays.bytes, 0) == 0;
    if (due && backups_take(config, "nightly", &report) == DUMP_DONE) {
        int64_t kept_from = clock_real() - KEPT_DAYS * INSTANT_DAY;
        survey(config->backups, OURS "dump", kept_from);
        survey(config->backups, OURS "partial", kept_from);
        log_info("backed up to %s", buffer_text(&report));
    } else if (due) {
        retry_ms = clock_steady_ms() + RETRY_MS;
        log_error("cannot back up, and will try again in an hour: %s", buffer_text(&report));
    }
    buffer_release(&report);
    buffer_release(&todays);
}

enum schema_state backups_migrate(const struct config *config, struct buffer *report)
{
    static bool taken; /* a migration that meets a lock is tried again each second */
    if (config->backups == NULL || taken) {
        return db_migrate(config->database_url, report);
    }
    enum schema_state state = db_inspect_schema(config->database_url, report);
    if (state != SCHEMA_BEHIND) {
        return state;
    }
    buffer_clear(report);
    struct buffer backup = {0};
    enum dump_outcome outcome = backups_take(config, "before-migration", &backup);
    taken = outcome != DUMP_FAILED;
    state = taken ? db_migrate(config->database_url, report) : SCHEMA_REFUSED;
    if (!taken) {
        buffer_printf(report,
                      "cannot take a backup before migrating: %s. Put that right, or take one "
                      "yourself and set WORDLE_GOLF_BACKUPS=off",
                      buffer_text(&backup));
    } else if (outcome == DUMP_DONE) {
        buffer_printf(report, "; the data as it was is in %s", buffer_text(&backup));
    }
    buffer_release(&backup);
    return state;
}
