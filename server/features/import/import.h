/* Reads a channel's whole history into its statistics, and tells it how that is going. */
#pragma once

#include "server/game/game.h"
#include "server/outbox/job.h"

struct progress {
    bool ended;
    int found;             /* submissions that were new */
    const json_t *skipped; /* the tally of server/game/recall.h, or NULL */
    bool wants_early;      /* to take some of those */
    bool wants_late;
    int reached_day;   /* of the oldest message seen, or -1 */
    const char *error; /* Slack's, if that ended it early */
    bool unstored;     /* Postgres ended it early */
};

json_t *progress_message(const struct progress *progress);

/* For the person who asked, when that message cannot be posted. */
json_t *progress_refusal(bool not_in_channel, const char *error);

extern const struct job_kind IMPORT_JOB;

/*
 * False if one is under way already. If the channel cannot be told of it, `user` hears why through
 * `response_url`, which may be NULL.
 */
bool import_start(struct game *game, const char *user, const char *response_url);
