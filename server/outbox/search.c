/*
 * The payload's `search`, whose members are all optional:
 *   since, until   when the post may have been made; by default, since the job was queued
 *   recent         it was sent a moment before it left its lane, so Slack may not show it yet
 *   cursor         the next page
 *   reached        the ts of the last message seen
 *   resumed        the ts from which to read on, after a cursor expired
 *   unthreaded     the thread is gone, so the post can only be in the channel
 */
#include "server/outbox/search.h"

#include <string.h>

#include "core/base/calendar.h"
#include "server/base/clock.h"

enum {
    PAGE_MESSAGES = 100
};

/* Between our clock and Slack's. */
static const int64_t CLOCK_MARGIN = 5 * INSTANT_MINUTE;

static const char SEARCH[] = "search";
static const char SOUGHT[] = "sought"; /* beside it, once a search has found nothing */

static const json_t *tag_of(const json_t *message)
{
    return json_object_get(json_object_get(message, "metadata"), "event_payload");
}

const char *search_key_of(const json_t *message)
{
    const char *key = json_text_at(tag_of(message), "key");
    return key != NULL ? key : "";
}

static bool carries_key(const json_t *message, const char *key)
{
    const json_t *merged = json_object_get(tag_of(message), "keys");
    bool found = json_text_is(tag_of(message), "key", key);
    for (size_t i = 0; !found && i < json_array_size(merged); i++) {
        const char *each = json_string_value(json_array_get(merged, i));
        found = each != NULL && strcmp(each, key) == 0;
    }
    return found;
}

static bool search_is_open(const json_t *payload)
{
    return json_object_get(payload, SEARCH) != NULL;
}

bool search_has_begun(const json_t *payload)
{
    return search_is_open(payload) || json_true_at(payload, SOUGHT);
}

json_t *search_open(json_t *payload, int64_t since)
{
    if (!search_is_open(payload)) {
        json_object_set_new(payload, SEARCH, json_pack("{s:I}", "since", (json_int_t)since));
    }
    return json_object_get(payload, SEARCH);
}

static int64_t instant_or(const json_t *search, const char *member, int64_t otherwise)
{
    return json_int_at(search, member) != 0 ? json_int_at(search, member) : otherwise;
}

bool search_is_needed(const struct job *job)
{
    return job->state.in_doubt || search_is_open(job->payload);
}

const char *search_prepare(struct job *job, struct arena *texts)
{
    json_t *post = job->call.args;
    const json_t *search = search_open(job->payload, job->sent_at);
    const char *key = arena_copy_text(texts, search_key_of(post));
    const char *thread =
        json_true_at(search, "unthreaded") ? NULL : json_text_at(post, "thread_ts");
    /* A smaller page gets past a message that makes the answer too large. */
    int limit = job->state.failures > 2 ? PAGE_MESSAGES / 10 : PAGE_MESSAGES;
    /* Where game time is shifted, the post may be stamped by either clock. */
    int64_t shift = job->now - clock_real();
    int64_t oldest =
        instant_or(search, "since", job->queued_at) - CLOCK_MARGIN - (shift > 0 ? shift : 0);
    json_t *args =
        json_pack("{s:s, s:s*, s:s, s:i, s:b, s:s*}", "channel", json_text_at(post, "channel"),
                  "ts", thread, "oldest", ts_format(oldest).text, "limit", limit,
                  "include_all_metadata", true, "cursor", json_text_at(search, "cursor"));
    if (json_int_at(search, "until") != 0) {
        int64_t latest = json_int_at(search, "until") + CLOCK_MARGIN - (shift < 0 ? shift : 0);
        json_set_text(args, "latest", ts_format(latest).text);
    }
    if (json_text_at(search, "resumed") != NULL) {
        /* A thread comes oldest first, a channel newest first. */
        json_set_text(args, thread != NULL ? "oldest" : "latest", json_text_at(search, "resumed"));
    }
    job->call.method = thread != NULL ? "conversations.replies" : "conversations.history";
    job->call.args = args;
    json_decref(post);
    return key;
}

const json_t *search_read_page(struct job *job, const char *key)
{
    const json_t *messages = json_object_get(job->call.reply, "messages");
    json_t *search = search_open(job->payload, job->sent_at);
    for (size_t i = 0; i < json_array_size(messages); i++) {
        const json_t *message = json_array_get(messages, i);
        if (carries_key(message, key)) {
            search_end(job);
            return message;
        }
        json_set_text(search, "reached", json_text_at(message, "ts"));
    }
    const char *cursor = slack_next_cursor(job->call.reply);
    json_set_text(search, "cursor", cursor);
    job->state.in_doubt = cursor != NULL;
    if (cursor == NULL) {
        json_object_set_new(job->payload, SOUGHT, json_true());
        search_end(job);
    }
    return NULL;
}

bool search_recover(struct job *job)
{
    json_t *search = search_open(job->payload, job->sent_at);
    bool had_cursor = json_object_del(search, "cursor") == 0;
    if (had_cursor && slack_call_failed_with(&job->call, "invalid_cursor")) {
        json_set_text(search, "resumed", json_text_at(search, "reached"));
        return true;
    }
    if (!json_true_at(search, "unthreaded") && slack_call_lost_its_thread(&job->call)) {
        json_object_del(search, "reached");
        json_object_del(search, "resumed");
        json_object_set_new(search, "unthreaded", json_true());
        return true;
    }
    return false;
}

void search_put_off(struct job *job)
{
    if (search_is_needed(job) || job->call.ending == SLACK_IN_DOUBT) {
        const json_t *search = search_open(job->payload, job->sent_at);
        json_object_set_new(job->payload, SEARCH,
                            json_pack("{s:I, s:I}", "since",
                                      (json_int_t)instant_or(search, "since", job->queued_at),
                                      "until", (json_int_t)instant_or(search, "until", job->now)));
    }
}

void search_mark_recent(struct job *job)
{
    json_object_set_new(json_object_get(job->payload, SEARCH), "recent", json_true());
}

bool search_take_recent(struct job *job)
{
    return json_object_del(json_object_get(job->payload, SEARCH), "recent") == 0;
}

void search_end(struct job *job)
{
    json_object_del(job->payload, SEARCH);
}
