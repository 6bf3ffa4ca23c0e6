#include "server/outbox/job.h"

#include <string.h>

static const char EXPIRES_AT[] = "expires_at";

void job_set_expiry(json_t *payload, int64_t expires_at)
{
    if (expires_at != 0) {
        json_object_set_new(payload, EXPIRES_AT, json_integer(expires_at));
    }
}

bool job_has_expired(const struct job *job)
{
    int64_t expires_at = json_int_at(job->payload, EXPIRES_AT);
    return expires_at != 0 && job->now >= expires_at;
}

const struct job_kind *job_kind_named(const struct outbox *outbox, const char *name)
{
    const struct job_kind *const *kind = outbox->kinds;
    while (*kind != NULL && strcmp((*kind)->name, name) != 0) {
        kind++;
    }
    return *kind;
}

void job_enqueue(struct db *db, const struct job_kind *kind, struct lane_key lane, json_t *payload,
                 int64_t now)
{
    struct buffer text = {0};
    json_write(&text, payload);
    json_decref(payload);
    db_outbox_add(db, lane, (int)kind->queue, kind->name, buffer_text(&text), now);
    buffer_release(&text);
}

struct channel_key job_channel(const struct job *job)
{
    return (struct channel_key){job->lease.lane.team, job->lease.lane.channel};
}
