/*
 * The payload:
 *   oldest, latest   the stretch, as ts
 *   cursor, reached  the channel's next page, and the oldest message seen: pages come newest first
 *   read             the channel's last page has been seen
 *   threads          parents whose replies are still to be read, before the channel's next page
 *   thread_cursor, thread_reached, thread_oldest
 *                    the same for the first of those, whose pages come oldest first
 */
#include "server/game/history.h"

#include "server/game/hooks.h"
#include "server/game/intake.h"

enum {
    PAGE_MESSAGES = 100
};

json_t *history_payload(int64_t oldest, int64_t latest)
{
    return json_pack("{s:s, s:s, s:[]}", "oldest", ts_format(oldest).text, "latest",
                     ts_format(latest).text, "threads");
}

static const char *current_thread(const struct job *job)
{
    return json_string_value(json_array_get(json_object_get(job->payload, "threads"), 0));
}

bool history_is_finished(const struct job *job)
{
    return json_true_at(job->payload, "read") && current_thread(job) == NULL;
}

void history_skip_to(struct job *job, int64_t oldest)
{
    int64_t from = 0;
    int64_t until = 0;
    if (slack_ts_at(job->payload, "oldest", &from) && slack_ts_at(job->payload, "latest", &until) &&
        from < oldest && oldest < until) {
        json_set_text(job->payload, "oldest", ts_format(oldest).text);
    }
}

void history_prepare(struct db *db, struct job *job)
{
    (void)db;
    const json_t *place = job->payload;
    /* Each failure halves the page, in case its answer was too large. */
    int limit = job->state.failures < 6 ? PAGE_MESSAGES >> job->state.failures : 1;
    const char *thread = current_thread(job);
    json_t *args = json_pack("{s:s, s:i, s:b, s:s*}", "channel", job->lease.lane.channel, "limit",
                             limit, "inclusive", true, "ts", thread);
    json_set_text(args, "cursor", json_text_at(place, thread != NULL ? "thread_cursor" : "cursor"));
    json_set_text(args, "oldest", json_text_at(place, thread != NULL ? "thread_oldest" : "oldest"));
    json_set_text(args, "latest", thread != NULL ? NULL : json_text_at(place, "latest"));
    job->call.method = thread != NULL ? "conversations.replies" : "conversations.history";
    job->call.args = args;
}

static void end_thread(struct job *job)
{
    json_array_remove(json_object_get(job->payload, "threads"), 0);
    json_object_del(job->payload, "thread_cursor");
    json_object_del(job->payload, "thread_reached");
    json_object_del(job->payload, "thread_oldest");
}

static bool has_replies(const json_t *message)
{
    if (json_object_get(message, "reply_count") != NULL) {
        return json_int_at(message, "reply_count") > 0;
    }
    return json_text_is(message, "thread_ts", json_text_at(message, "ts"));
}

static void note_message(struct job *job, const json_t *message, bool in_thread)
{
    const char *member = in_thread ? "thread_reached" : "reached";
    int64_t ts = 0;
    int64_t reached = 0;
    if (!slack_ts_at(message, "ts", &ts)) {
        return;
    }
    if (!slack_ts_at(job->payload, member, &reached) || (in_thread ? ts > reached : ts < reached)) {
        json_set_text(job->payload, member, json_text_at(message, "ts"));
    }
    if (!in_thread && has_replies(message)) {
        json_array_append(json_object_get(job->payload, "threads"), json_object_get(message, "ts"));
    }
}

/* Returns how many became submissions. */
static size_t take_messages(struct game *game, const json_t *messages)
{
    struct delivery *deliveries = db_new(game->db, json_array_size(messages), sizeof *deliveries);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(messages); i++) {
        if (delivery_read(json_array_get(messages, i), 0, &deliveries[count]) ==
            MESSAGE_HAS_SHARE) {
            deliveries[count++].claim.recalled = true;
        }
    }
    size_t submissions = intake_take(game, deliveries, count);
    for (const struct game_hooks *const *hooks = game_hooks(); *hooks != NULL; hooks++) {
        if ((*hooks)->read_from_history != NULL) {
            submissions += (*hooks)->read_from_history(game, messages);
        }
    }
    return submissions;
}

enum job_step history_take_page(struct game *game, struct job *job, const json_t *reply,
                                int64_t *submissions)
{
    const json_t *page = json_object_get(reply, "messages");
    bool in_thread = current_thread(job) != NULL;
    size_t count = json_array_size(page);
    json_t *oldest_first = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *message = json_array_get(page, in_thread ? i : count - 1 - i);
        note_message(job, message, in_thread);
        json_array_append(oldest_first, message);
    }
    *submissions += (int64_t)take_messages(game, oldest_first);
    json_decref(oldest_first);
    const char *cursor = slack_next_cursor(reply);
    json_set_text(job->payload, in_thread ? "thread_cursor" : "cursor", cursor);
    if (cursor == NULL && in_thread) {
        end_thread(job);
    } else if (cursor == NULL) {
        json_object_set_new(job->payload, "read", json_true());
    }
    return history_is_finished(job) ? JOB_DONE : JOB_CONTINUE;
}

bool history_recover(struct job *job)
{
    bool in_thread = current_thread(job) != NULL;
    if (slack_call_failed_with(&job->call, "invalid_cursor") &&
        json_object_del(job->payload, in_thread ? "thread_cursor" : "cursor") == 0) {
        /* Cursors expire, so go on past the last message that was seen. */
        int64_t reached = 0;
        if (slack_ts_at(job->payload, in_thread ? "thread_reached" : "reached", &reached)) {
            json_set_text(job->payload, in_thread ? "thread_oldest" : "latest",
                          ts_format(in_thread ? reached + 1 : reached - 1).text);
        }
        return true;
    }
    /* One thread that Slack will not show must not cost the rest of the channel. */
    if (in_thread && job->call.fate == SLACK_REFUSED) {
        end_thread(job);
        return true;
    }
    return false;
}
