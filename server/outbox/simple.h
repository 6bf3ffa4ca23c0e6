/* Jobs that are one call, whose answer does not matter. Each takes over the JSON it is given. */
#pragma once

#include "server/outbox/job.h"

extern const struct job_kind SIMPLE_JOB;

/* A message in the channel that only `user` sees. `thread_ts` may be NULL. Never sent twice. */
void simple_enqueue_note(struct db *db, struct channel_key key, const char *user,
                         const char *thread_ts, json_t *message, int64_t now, int64_t expires_at);

/* A direct message. Never sent twice. */
void simple_enqueue_direct(struct db *db, const char *team, const char *user, json_t *message,
                           int64_t now, int64_t expires_at);

/* To the response URL of a command or a button. Never sent twice. */
void simple_enqueue_response(struct db *db, const char *team, const char *user, const char *url,
                             json_t *message, int64_t now);

/* A call that does no harm when repeated. A lane that has a channel adds it to `args`. */
void simple_enqueue_call(struct db *db, struct lane_key lane, const char *method, json_t *args,
                         int64_t now);
