/*
 * The steps of a job that draws a picture and shares it in its channel. With a user's id in its
 * payload's `to`, and in their LANE_UPLOADS, it goes to them in a direct message.
 */
#pragma once

#include "server/outbox/job.h"
#include "server/outbox/lanes.h"

enum {
    UPLOAD_FAILURES_MAX = 5,
    UPLOAD_ALT_TEXT_BYTES = 950, /* where a list stops, since Slack takes 1,000 characters */
};

struct picture {
    const char *filename;
    json_t *drawing;  /* the input of wordle-golf-scorecard; or a string, to be sent as it is */
    json_t *alt_text; /* NULL for such a string */
};

/* For the kind's `prepare`. `describe` hands over the JSON; false if there is nothing to draw. */
void upload_prepare(struct db *db, struct job *job, const char *title,
                    bool (*describe)(struct db *db, const struct job *job,
                                     struct picture *picture));

bool upload_work(struct job *job);
enum job_step upload_finish(struct db *db, struct job *job, const json_t *reply);
enum job_step upload_abandon(struct db *db, struct job *job);

/* The members of such a struct job_kind, but for `name` and `prepare`. */
#define UPLOAD_JOB_STEPS                                                                           \
    .queue = QUEUE_HEAVY, .follow_up_lane = LANE_PICTURE, .failures_max = UPLOAD_FAILURES_MAX,     \
    .work = upload_work, .finish = upload_finish, .abandon = upload_abandon
