/* `wordle-golf doctor`: what its checks share. Each prints its own lines. */
#pragma once

#include "server/base/config.h"
#include "server/base/json.h"

struct doctor {
    struct config config; /* a setting that is missing or malformed is NULL */
    int failures;

    /* From the database. */
    bool has_records;
    int64_t last_tick_at;
    int64_t socket_reported_at;
    struct buffer socket_trouble;
    int socket_strangers;
    json_t *sealed_tokens; /* by team, oldest first */
    json_t *playing_teams; /* as keys */
};

/* `verdict` is "ok", "note" or "skip". Further lines of the text are indented under the first. */
void doctor_say(const char *verdict, const char *check, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The text says what is wrong, then on a line of its own what to do. */
void doctor_fail(struct doctor *doctor, const char *check, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* In the order in which they run. */
void doctor_check_settings(struct doctor *doctor);
void doctor_check_database(struct doctor *doctor);
void doctor_check_tokens(struct doctor *doctor);
void doctor_check_socket(struct doctor *doctor);
void doctor_check_picture(struct doctor *doctor);
void doctor_check_reader(struct doctor *doctor);
void doctor_check_backups(struct doctor *doctor);
void doctor_check_tick(struct doctor *doctor);
