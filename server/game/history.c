/*
 * The payload:
 *   oldest, latest   the stretch, as ts
 *   cursor, reached  the channel's next page, and the oldest message seen: pages come newest first
 *   read             the channel's last page has been seen
 *   threads          parents whose replies are still to be read, before the channel's next page
 *   thread_cursor, thread_reached, thread_oldest
 *                    the same for the first of those, whose pages come oldest first
 *   skipped          optional: the tally of recall.h
 *   page             how many messages to ask for, once a page has been slow
 *   ask_bot, bot     the bot answers in threads, so the first call is to learn its user id; that id
 */
#include "server/game/history.h"

#include "server/base/clock.h"
#include "server/game/recall.h"
#include "server/slack/fields.h"

enum {
    PAGE_MESSAGES = 100,
    SLOW_PAGE_MESSAGES = 10, /* a page that is slow even so is not slow for its size */
    PAGE_SLOW_MS = 500,
    STATEMENT_MS = 1000, /* a share can wait 2.5 s for the channel's lock */
};

/* Slack lists a thread only under its parent, so pages go back this far before the stretch. */
static const int64_t THREADS_LIVE_FOR = 7 * INSTANT_DAY;

json_t *history_payload(const struct game *game, int64_t oldest, int64_t latest)
{
    json_t *payload = json_pack("{s:s, s:s, s:[]}", "oldest", ts_format(oldest).text, "latest",
                                ts_format(latest).text, "threads");
    if (game->channel.options.replies == REPLIES_THREAD) {
        json_object_set_new(payload, "ask_bot", json_true());
    }
    return payload;
}

static const char *current_thread(const struct job *job)
{
    return json_string_value(json_array_get(json_object_get(job->payload, "threads"), 0));
}

bool history_is_finished(const struct job *job)
{
    return json_true_at(job->payload, "read") && current_thread(job) == NULL;
}

static int64_t stretch_start(const struct job *job)
{
    int64_t oldest = 0;
    return slack_ts_at(job->payload, "oldest", &oldest) ? oldest : 0;
}

static bool predates_stretch(const struct job *job, const json_t *message, const char *member)
{
    int64_t ts = 0;
    return slack_ts_at(message, member, &ts) && ts < stretch_start(job);
}

bool history_is_untouched_since(const struct job *job, int64_t oldest)
{
    return json_text_at(job->payload, "reached") == NULL && !json_true_at(job->payload, "read") &&
           stretch_start(job) >= oldest;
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

/* Each failure halves the page, in case it was too large to receive or to store in time. */
static int page_size(const struct job *job)
{
    int size = (int)json_int_at(job->payload, "page");
    size = size > 0 ? size : PAGE_MESSAGES;
    for (int i = 0; i < job->state.failures && size > 1; i++) {
        size /= 2;
    }
    return size;
}

static void size_next_page(struct job *job, int64_t took_ms)
{
    int size = page_size(job);
    if (took_ms > PAGE_SLOW_MS && size > SLOW_PAGE_MESSAGES) {
        size /= 2;
    } else if (took_ms < PAGE_SLOW_MS / 2) {
        size = 2 * size < PAGE_MESSAGES ? 2 * size : PAGE_MESSAGES;
    }
    json_object_set_new(job->payload, "page", json_integer(size));
}

void history_prepare(struct db *db, struct job *job)
{
    (void)db;
    const json_t *place = job->payload;
    if (json_true_at(place, "ask_bot")) {
        job->call.method = "auth.test";
        job->call.args = json_object();
        return;
    }
    const char *thread = current_thread(job);
    json_t *args = json_pack("{s:s, s:i, s:b, s:s*}", "channel", job->lease.lane.channel, "limit",
                             page_size(job), "inclusive", true, "ts", thread);
    json_set_text(args, "cursor", json_text_at(place, thread != NULL ? "thread_cursor" : "cursor"));
    int64_t oldest = stretch_start(job) - (thread != NULL ? 0 : THREADS_LIVE_FOR);
    const char *resumed = json_text_at(place, "thread_oldest");
    json_set_text(args, "oldest",
                  resumed != NULL ? resumed : ts_format(oldest > 0 ? oldest : 0).text);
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

/* Slack lists the first few who replied, and counts them all. */
static bool only_a_bot_replied(const struct job *job, const json_t *message)
{
    const char *first =
        json_string_value(json_array_get(json_object_get(message, "reply_users"), 0));
    if (first == NULL || json_int_at(message, "reply_users_count") != 1) {
        return false;
    }
    bool to_itself =
        json_text_at(message, "bot_id") != NULL && json_text_is(message, "user", first);
    return to_itself || first[0] == 'B' || json_text_is(job->payload, "bot", first);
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
    if (!in_thread && has_replies(message) && !predates_stretch(job, message, "latest_reply") &&
        !only_a_bot_replied(job, message)) {
        json_array_append(json_object_get(job->payload, "threads"), json_object_get(message, "ts"));
    }
}

enum job_step history_take_page(struct game *game, struct job *job, const json_t *reply,
                                int64_t *submissions)
{
    if (json_object_del(job->payload, "ask_bot") == 0) {
        json_set_text(job->payload, "bot", slack_id_at(reply, "user_id"));
        return JOB_CONTINUE;
    }
    int64_t began_ms = clock_steady_ms();
    db_limit_statements(game->db, STATEMENT_MS);
    const json_t *page = json_object_get(reply, "messages");
    const char *thread = current_thread(job);
    bool in_thread = thread != NULL;
    size_t count = json_array_size(page);
    json_t *oldest_first = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *message = json_array_get(page, in_thread ? i : count - 1 - i);
        note_message(job, message, in_thread);
        if (!predates_stretch(job, message, "ts")) {
            json_array_append(oldest_first, message);
        }
    }
    *submissions += (int64_t)recall_shares(game, oldest_first, thread,
                                           json_object_get(job->payload, "skipped"));
    json_decref(oldest_first);
    const char *cursor = slack_next_cursor(reply);
    json_set_text(job->payload, in_thread ? "thread_cursor" : "cursor", cursor);
    if (cursor == NULL && in_thread) {
        end_thread(job);
    } else if (cursor == NULL) {
        json_object_set_new(job->payload, "read", json_true());
    }
    if (history_is_finished(job)) {
        return JOB_DONE;
    }
    db_wait(game->db);
    size_next_page(job, clock_steady_ms() - began_ms);
    return JOB_CONTINUE;
}

bool history_recover(struct job *job)
{
    if (json_object_del(job->payload, "ask_bot") == 0) {
        return true; /* every thread is read, then */
    }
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
    if (in_thread && job->call.ending == SLACK_REFUSED) {
        end_thread(job);
        return true;
    }
    return false;
}
