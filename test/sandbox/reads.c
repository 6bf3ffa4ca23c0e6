/* The Web API's methods that change nothing. */
#include "test/sandbox/messages.h"
#include "test/sandbox/methods.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_PAGE = 100,
    LARGEST_PAGE = 999
};

#define CURSOR_PREFIX "ts+"

/* The messages that a call asks for: microseconds from `from` up to but without `until`. */
struct window {
    int64_t from;
    int64_t until;
    size_t limit;
};

const char *reads_identity(struct call *call)
{
    json_object_update_new(call->result,
                           json_pack("{ss ss ss ss ss ss}", "url", call->world->origin, "team",
                                     field_text(call->team, "name"), "team_id",
                                     field_text(call->team, "id"), "user", "wordle", "user_id",
                                     field_text(call->team, "bot_user"), "bot_id", BOT_ID));
    return NULL;
}

const char *reads_user(struct call *call)
{
    json_t *user = world_user(call->team, field_text(call->args, "user"));
    if (!user) {
        return "user_not_found";
    }
    json_object_set(call->result, "user", user);
    return NULL;
}

static json_t *visible_channel(const struct call *call)
{
    json_t *channel = world_channel(call->team, field_text(call->args, "channel"));
    return field_flag(channel, "is_private") && !field_flag(channel, "is_member") ? NULL : channel;
}

const char *reads_channel(struct call *call)
{
    static const char *const shown[] = {"id",          "name",       "is_member",
                                        "is_archived", "is_private", "is_im"};
    const json_t *channel = visible_channel(call);
    if (!channel) {
        return "channel_not_found";
    }
    json_t *summary = json_object();
    for (size_t i = 0; i < COUNT_OF(shown); i++) {
        field_copy(summary, channel, shown[i]);
    }
    json_object_set_new(call->result, "channel", summary);
    return NULL;
}

/* A cursor holds `+` and `=`, so one that was not URL-encoded is refused. -1 when invalid. */
static int64_t parse_cursor(const char *cursor)
{
    char *end = NULL;
    if (!text_starts(cursor, CURSOR_PREFIX)) {
        return -1;
    }
    int64_t position = strtoll(cursor + strlen(CURSOR_PREFIX), &end, 10);
    return strcmp(end, "=") == 0 && position < INT64_MAX ? position : -1;
}

/* Everyone in the workspace, less the channel's `absent`. */
const char *reads_members(struct call *call)
{
    const json_t *channel = visible_channel(call);
    int64_t first = parse_cursor(field_text_or(call->args, "cursor", CURSOR_PREFIX "0="));
    if (!channel || first < 0) {
        return channel ? "invalid_cursor" : "channel_not_found";
    }
    int64_t limit = call->world->page_cap > 0 ? call->world->page_cap
                                              : field_number(call->args, "limit", DEFAULT_PAGE);
    json_t *users = json_object_get(call->team, "users");
    json_t *members = json_array();
    void *each = json_object_iter(users);
    for (int64_t i = 0; each && i - first < limit; each = json_object_iter_next(users, each)) {
        const char *id = json_object_iter_key(each);
        if (!text_lists(field_text(channel, "absent"), id) && i++ >= first) {
            json_array_append_new(members, json_string(id));
        }
    }
    json_t *next =
        each ? json_sprintf(CURSOR_PREFIX "%" PRId64 "=", first + limit) : json_string("");
    json_object_update_new(call->result, json_pack("{so s{so}}", "members", members,
                                                   "response_metadata", "next_cursor", next));
    return NULL;
}

static const char *read_window(const struct call *call, const json_t *channel, bool newest_first,
                               struct window *window)
{
    if (!field_flag(channel, "is_member")) {
        return channel ? "not_in_channel" : "channel_not_found";
    }
    bool inclusive = field_flag(call->args, "inclusive");
    int64_t oldest = messages_parse_ts(field_text_or(call->args, "oldest", "0"));
    int64_t latest = messages_parse_ts(field_text_or(call->args, "latest", "0"));
    if (oldest < 0 || latest < 0) {
        return oldest < 0 ? "invalid_ts_oldest" : "invalid_ts_latest";
    }
    window->from = oldest + !inclusive;
    window->until = latest > 0 ? latest + inclusive : INT64_MAX;
    if (field_has(call->args, "cursor")) {
        int64_t position = parse_cursor(field_text(call->args, "cursor"));
        if (position < 0) {
            return "invalid_cursor";
        }
        if (newest_first) {
            window->until = position + 1;
        } else {
            window->from = position;
        }
    }
    int64_t limit = field_number(call->args, "limit", 0);
    int64_t cap = call->world->page_cap > 0 ? call->world->page_cap : LARGEST_PAGE;
    limit = limit > 0 ? limit : DEFAULT_PAGE;
    window->limit = (size_t)(limit < cap ? limit : cap);
    return NULL;
}

static json_t *shown_message(const struct call *call, json_t *message)
{
    json_t *copy = json_copy(message);
    const json_t *metadata = json_object_get(message, "metadata");
    if (metadata && !field_flag(call->args, "include_all_metadata")) {
        json_object_set_new(copy, "metadata",
                            json_pack("{ss}", "event_type", field_text(metadata, "event_type")));
    }
    if (call->world->hide_reply_counts) {
        json_object_del(copy, "reply_count");
    }
    return copy;
}

/* Takes `page`, and fills it from `list`. */
static void answer_page(const struct call *call, json_t *page, const json_t *list,
                        const struct window *window, bool newest_first)
{
    size_t first = messages_position(list, window->from);
    size_t end = messages_position(list, window->until);
    json_t *next = NULL;
    for (size_t i = 0; first + i < end && !next; i++) {
        json_t *message = json_array_get(list, newest_first ? end - 1 - i : first + i);
        if (i < window->limit) {
            json_array_append_new(page, shown_message(call, message));
        } else {
            next = json_sprintf(CURSOR_PREFIX "%" PRId64 "=",
                                messages_parse_ts(field_text(message, "ts")));
        }
    }
    json_object_set_new(call->result, "messages", page);
    json_object_set_new(call->result, "has_more", json_boolean(next));
    if (next) {
        json_object_set_new(call->result, "response_metadata",
                            json_pack("{so}", "next_cursor", next));
    }
}

const char *reads_history(struct call *call)
{
    const json_t *channel = visible_channel(call);
    struct window window = {0};
    const char *error = read_window(call, channel, true, &window);
    if (!error) {
        answer_page(call, json_array(), json_object_get(channel, "history"), &window, true);
    }
    return error;
}

const char *reads_replies(struct call *call)
{
    const json_t *channel = visible_channel(call);
    const char *ts = field_text(call->args, "ts");
    json_t *parent = messages_find(channel, ts);
    struct window window = {0};
    const char *error = read_window(call, channel, false, &window);
    if (error || !parent) {
        return error ? error : "thread_not_found";
    }
    /* The parent leads every page. */
    answer_page(call, json_pack("[o]", shown_message(call, parent)),
                json_object_get(json_object_get(channel, "threads"), ts), &window, false);
    return NULL;
}
