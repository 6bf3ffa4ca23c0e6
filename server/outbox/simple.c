#include "server/outbox/simple.h"

#include "server/outbox/lanes.h"

static void enqueue(struct db *db, struct lane_key lane, const char *method, const char *url,
                    bool at_most_once, json_t *args, int64_t now)
{
    job_enqueue(db, &SIMPLE_JOB, lane,
                json_pack("{s:s, s:s*, s:b, s:o}", "method", method, "url", url, "once",
                          at_most_once, "args", args),
                now);
}

void simple_enqueue_note(struct db *db, struct channel_key key, const char *user,
                         const char *thread_ts, json_t *message, int64_t now)
{
    json_set_text(message, "user", user);
    json_set_text(message, "thread_ts", thread_ts);
    enqueue(db, lane_of_channel(key, LANE_NOTES), "chat.postEphemeral", NULL, true, message, now);
}

void simple_enqueue_response(struct db *db, const char *team, const char *user, const char *url,
                             json_t *message, int64_t now)
{
    enqueue(db, lane_of_person(db, team, LANE_RESPONSE, user), "response_url", url, true, message,
            now);
}

void simple_enqueue_call(struct db *db, struct lane_key lane, const char *method, json_t *args,
                         int64_t now)
{
    enqueue(db, lane, method, NULL, false, args, now);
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
