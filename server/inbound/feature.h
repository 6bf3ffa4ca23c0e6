/* A part of the product, as the tables through which the server reaches it. */
#pragma once

#include "server/inbound/command.h"
#include "server/inbound/events.h"
#include "server/outbox/job.h"

/* Every member is optional. Each table ends with a zeroed entry. */
struct feature {
    const struct command *commands;
    const struct interaction_route *interactions;
    const struct event_type *events;
    const struct job_kind *const *jobs;

    /* At each tick: does a small batch of what is due by `now`. True if there may be more. */
    bool (*sweep)(struct db *db, const struct app *app, int64_t now);

    /* Erases a person. What must stay passes to `anonymous`, an id that is nobody's. */
    void (*forget)(struct db *db, const char *team, const char *user, const char *anonymous,
                   int64_t now);
};

/* Ends with NULL. `/wordle help` lists commands in this order. */
extern const struct feature *const FEATURES[];

extern const struct feature GOLF_FEATURE;
extern const struct feature CLUBHOUSE_FEATURE;
extern const struct feature SETTINGS_FEATURE;
extern const struct feature REMINDERS_FEATURE;
extern const struct feature IMPORT_FEATURE;
extern const struct feature ROOMS_FEATURE;
extern const struct feature ERASURE_FEATURE;
extern const struct feature PICTURE_FEATURE;
extern const struct feature INSTALL_FEATURE;
