#include "test/sandbox/messages.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#define LAST_SECOND INT64_C(99999999999)

int64_t messages_parse_ts(const char *ts)
{
    char *end = NULL;
    int64_t seconds = strtoll(ts, &end, 10);
    if (!isdigit((unsigned char)*ts) || seconds > LAST_SECOND) {
        return -1;
    }
    int64_t total = seconds * MICROSECONDS;
    if (*end == '.') {
        end++;
        for (int64_t unit = MICROSECONDS / 10; isdigit((unsigned char)*end); unit /= 10) {
            total += (*end++ - '0') * unit;
        }
    }
    return *end ? -1 : total;
}

json_t *messages_find(const json_t *channel, const char *ts)
{
    return json_object_get(json_object_get(channel, "by_ts"), ts);
}

json_t *messages_next_ts(struct world *world, const json_t *channel)
{
    int64_t now = world_game_microseconds(world);
    /* Setting the clock to the same second again must not put a message before the last one. */
    if (now <= world->last_ts && world->last_ts - now < MICROSECONDS) {
        now = world->last_ts + 1;
    }
    for (;; now++) {
        json_t *ts = json_sprintf("%" PRId64 ".%06" PRId64, now / MICROSECONDS, now % MICROSECONDS);
        if (!messages_find(channel, json_string_value(ts))) {
            world->last_ts = now;
            return ts;
        }
        json_decref(ts);
    }
}

size_t messages_position(const json_t *list, int64_t microseconds)
{
    size_t low = 0;
    size_t high = json_array_size(list);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (messages_parse_ts(field_text(json_array_get(list, middle), "ts")) < microseconds) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static size_t place_of(const json_t *list, const json_t *message)
{
    return messages_position(list, messages_parse_ts(field_text(message, "ts")));
}

static json_t *thread_of(const json_t *channel, const json_t *parent)
{
    return field_ensure(json_object_get(channel, "threads"), field_text(parent, "ts"), json_array);
}

static void list_repliers(json_t *parent, const json_t *thread)
{
    enum {
        LISTED_MAX = 5
    };
    json_t *seen = json_object();
    json_t *listed = json_array();
    for (size_t i = 0; i < json_array_size(thread); i++) {
        const char *user = field_text_or(json_array_get(thread, i), "user", "");
        if (!json_object_get(seen, user) && json_array_size(listed) < LISTED_MAX) {
            json_array_append_new(listed, json_string(user));
        }
        json_object_set_new(seen, user, json_true());
    }
    json_object_update_new(parent, json_pack("{so sI}", "reply_users", listed, "reply_users_count",
                                             (json_int_t)json_object_size(seen)));
    json_decref(seen);
}

static void count_replies(json_t *parent, const json_t *thread)
{
    size_t count = json_array_size(thread);
    if (count == 0) {
        json_object_del(parent, "thread_ts");
        json_object_del(parent, "reply_count");
        json_object_del(parent, "latest_reply");
        json_object_del(parent, "reply_users");
        json_object_del(parent, "reply_users_count");
        return;
    }
    list_repliers(parent, thread);
    json_object_update_new(parent, json_pack("{ss sI ss}", "thread_ts", field_text(parent, "ts"),
                                             "reply_count", (json_int_t)count, "latest_reply",
                                             field_text(json_array_get(thread, count - 1), "ts")));
}

void messages_add(json_t *channel, json_t *message)
{
    json_t *parent = messages_find(channel, field_text(message, "thread_ts"));
    json_t *root = messages_find(channel, field_text(parent, "thread_ts"));
    parent = root ? root : parent;
    if (parent) {
        json_t *thread = thread_of(channel, parent);
        field_set_text(message, "thread_ts", field_text(parent, "ts"));
        json_array_insert(thread, place_of(thread, message), message);
        count_replies(parent, thread);
    } else {
        json_object_del(message, "thread_ts");
    }
    if (!parent || field_is(message, "subtype", "thread_broadcast")) {
        json_t *history = json_object_get(channel, "history");
        json_array_insert(history, place_of(history, message), message);
    }
    json_object_set_new(json_object_get(channel, "by_ts"), field_text(message, "ts"), message);
}

static void unlist(json_t *list, const json_t *message)
{
    size_t place = place_of(list, message);
    if (json_array_get(list, place) == message) {
        json_array_remove(list, place);
    }
}

bool messages_delete(json_t *channel, json_t *message)
{
    json_object_del(message, "blocks");
    if (field_number(message, "reply_count", 0) > 0) {
        json_object_del(message, "edited");
        json_object_del(message, "metadata");
        json_object_update_new(message, json_pack("{ss ss ss sb}", "subtype", "tombstone", "user",
                                                  "USLACKBOT", "text", "This message was deleted.",
                                                  "hidden", true));
        return true;
    }
    json_incref(message);
    json_t *parent = messages_find(channel, field_text(message, "thread_ts"));
    if (parent) {
        unlist(thread_of(channel, parent), message);
        count_replies(parent, thread_of(channel, parent));
    }
    unlist(json_object_get(channel, "history"), message);
    json_object_del(json_object_get(channel, "by_ts"), field_text(message, "ts"));
    json_decref(message);
    return false;
}
