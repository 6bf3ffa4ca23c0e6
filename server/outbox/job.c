#include "server/outbox/job.h"

#include <string.h>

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
