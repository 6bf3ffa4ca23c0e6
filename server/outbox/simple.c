#include "server/outbox/simple.h"

#include "server/outbox/lanes.h"

static json_t *payload_of(const char *method, const char *url, bool at_most_once, json_t *args)
{
    return json_pack("{s:s, s:s*, s:b, s:o}", "method", method, "url", url, "once", at_most_once,
                     "args", args);
}

void simple_enqueue_note(struct db *db, struct channel_key key, const char *user,
                         const char *thread_ts, json_t *message, int64_t now, int64_t expires_at)
{
    json_set_text(message, "user", user);
    json_set_text(message, "thread_ts", thread_ts);
    json_t *payload = payload_of("chat.postEphemeral", NULL, true, message);
    job_set_expiry(payload, expires_at);
    job_enqueue(db, &SIMPLE_JOB, lane_of_channel(key, LANE_NOTES), payload, now);
}

void simple_enqueue_direct(struct db *db, const char *team, const char *user, json_t *message,
                           int64_t now, int64_t expires_at)
{
    json_set_text(message, "channel", user);
    json_t *payload = payload_of("chat.postMessage", NULL, true, message);
    job_set_expiry(payload, expires_at);
    job_enqueue(db, &SIMPLE_JOB, lane_of_person(db, team, LANE_RESPONSE, user), payload, now);
}

void simple_enqueue_response(struct db *db, const char *team, const char *user, const char *url,
                             json_t *message, int64_t now)
{
    job_enqueue(db, &SIMPLE_JOB, lane_of_person(db, team, LANE_RESPONSE, user),
                payload_of("response_url", url, true, message), now);
}

void simple_enqueue_call(struct db *db, struct lane_key lane, const char *method, json_t *args,
                         int64_t now)
{
    job_enqueue(db, &SIMPLE_JOB, lane, payload_of(method, NULL, false, args), now);
}

static void prepare(struct db *db, struct job *job)
{
    (void)db;
    job->call.method = json_text_at(job->payload, "method");
    job->call.url = json_text_at(job->payload, "url");
    job->call.args = json_copy(json_object_get(job->payload, "args"));
    job->at_most_once = json_true_at(job->payload, "once");
    if (job->lease.lane.channel[0] != '\0') {
        json_set_text(job->call.args, "channel", job->lease.lane.channel);
    }
}

const struct job_kind SIMPLE_JOB = {.name = "call", .queue = QUEUE_URGENT, .prepare = prepare};
