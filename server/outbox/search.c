#include "server/outbox/search.h"

#include <string.h>

#include "core/calendar.h"

enum {
    PAGE_MESSAGES = 100
};

static const int64_t CLOCK_MARGIN = 5 * INSTANT_MINUTE;
static const char CURSOR[] = "search_cursor";

static const char *key_of(const json_t *message)
{
    const json_t *metadata = json_object_get(message, "metadata");
    return json_text_at(json_object_get(metadata, "event_payload"), "key");
}

const char *search_prepare(struct job *job, struct arena *texts)
{
    json_t *post = job->call.args;
    const char *key = arena_copy_text(texts, key_of(post) != NULL ? key_of(post) : "");
    const char *thread_ts = json_text_at(post, "thread_ts");
    /* A smaller page gets past a message that makes the answer too large. */
    int limit = job->state.failures > 2 ? PAGE_MESSAGES / 10 : PAGE_MESSAGES;
    job->call.method = thread_ts != NULL ? "conversations.replies" : "conversations.history";
    job->call.args = json_pack(
        "{s:s, s:s*, s:s, s:i, s:b, s:s*}", "channel", json_text_at(post, "channel"), "ts",
        thread_ts, "oldest", ts_format(job->queued_at - CLOCK_MARGIN).text, "limit", limit,
        "include_all_metadata", true, "cursor", json_text_at(job->payload, CURSOR));
    json_decref(post);
    return key;
}

const json_t *search_read_page(struct job *job, const char *key)
{
    const json_t *messages = json_object_get(job->call.reply, "messages");
    json_object_del(job->payload, CURSOR);
    for (size_t i = 0; i < json_array_size(messages); i++) {
        const json_t *message = json_array_get(messages, i);
        if (key_of(message) != NULL && strcmp(key_of(message), key) == 0) {
            return message;
        }
    }
    const char *cursor = slack_next_cursor(job->call.reply);
    json_set_text(job->payload, CURSOR, cursor);
    job->state.in_doubt = cursor != NULL;
    return NULL;
}

bool search_start_over(struct job *job)
{
    return strcmp(job->call.error, "invalid_cursor") == 0 &&
           json_object_del(job->payload, CURSOR) == 0;
}
