#include "server/outbox/job.h"

#include <string.h>

enum {
    FAILURES_BEFORE_LAST_TRY = 5
};

void job_set_expiry(json_t *payload, int64_t expires_at)
{
    if (expires_at != 0) {
        json_object_set_new(payload, JOB_EXPIRES_AT, json_integer(expires_at));
    }
}

bool job_has_expired(const struct job *job)
{
    int64_t expires_at = json_int_at(job->payload, JOB_EXPIRES_AT);
    return expires_at != 0 && job->now >= expires_at;
}

bool job_is_on_last_try(const struct job *job)
{
    return job->state.store_failures >= FAILURES_BEFORE_LAST_TRY;
}

const struct job_kind *job_kind_named(const struct outbox *outbox, const char *name)
{
    const struct job_kind *const *kind = outbox->kinds;
    while (*kind != NULL && strcmp((*kind)->name, name) != 0) {
        kind++;
    }
    return *kind;
}

void job_prepare_no_call(struct db *db, struct job *job)
{
    (void)db;
    job->call.method = job->kind->name;
    job->skips_call = true;
}

void job_enqueue_maybe_yielding(struct db *db, const struct job_kind *kind, struct lane_key lane,
                                json_t *payload, int64_t now, bool yields)
{
    db_outbox_add(
        db, lane, (int)kind->queue,
        (struct stored_job){0, kind->name, json_keep(db_arena(db), payload), now, yields});
    json_decref(payload);
}

void job_enqueue(struct db *db, const struct job_kind *kind, struct lane_key lane, json_t *payload,
                 int64_t now)
{
    job_enqueue_maybe_yielding(db, kind, lane, payload, now, false);
}

struct channel_key job_channel(const struct job *job)
{
    return (struct channel_key){job->lease.lane.team, job->lease.lane.channel};
}

bool job_is_post(const struct job *job)
{
    return job->call.method != NULL && strcmp(job->call.method, "chat.postMessage") == 0;
}
