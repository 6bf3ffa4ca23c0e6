/* What the bot says. */
#include "test/sandbox/methods.h"

#include "test/sandbox/blocks.h"
#include "test/sandbox/emoji.h"
#include "test/sandbox/events.h"
#include "test/sandbox/messages.h"

#include <string.h>

/* Slack may split or cut a longer text, so the sandbox refuses it from every method. */
enum {
    LONGEST_TEXT = 4000,
    RESPONSE_USES = 5,
    RESPONSE_LIFE_SECONDS = 30 * 60
};

#define EVENT_TYPE_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

const char *posts_check_channel(const json_t *channel)
{
    if (!channel || (field_flag(channel, "is_private") && !field_flag(channel, "is_member"))) {
        return "channel_not_found";
    }
    if (field_flag(channel, "is_archived")) {
        return "is_archived";
    }
    return field_flag(channel, "is_member") ? NULL : "not_in_channel";
}

static const char *check_content(struct call *call)
{
    const json_t *blocks = json_object_get(call->args, "blocks");
    call->detail = blocks ? blocks_check_message(blocks) : NULL;
    if (call->detail) {
        return "invalid_blocks";
    }
    if (blocks && blocks_are_too_long(blocks)) {
        return "msg_blocks_too_long";
    }
    if (!field_has(call->args, "text") && json_array_size(blocks) == 0) {
        return "no_text";
    }
    return emoji_stored_length(field_text(call->args, "text")) > LONGEST_TEXT ? "msg_too_long"
                                                                              : NULL;
}

static const char *check_post(struct call *call, const json_t *channel)
{
    const char *error = posts_check_channel(channel);
    return error ? error : check_content(call);
}

static void set_content(const struct call *call, json_t *message)
{
    field_set_text(message, "text", field_text(call->args, "text"));
    json_object_del(message, "blocks");
    if (json_array_size(json_object_get(call->args, "blocks")) > 0) {
        field_copy(message, call->args, "blocks");
    }
}

static void set_metadata(const struct call *call, json_t *message)
{
    json_t *metadata = json_object_get(call->args, "metadata");
    const char *type = field_text(metadata, "event_type");
    if (*type && type[strspn(type, EVENT_TYPE_LETTERS)] == '\0' &&
        json_is_object(json_object_get(metadata, "event_payload"))) {
        json_object_set(message, "metadata", metadata);
    } else if (metadata) {
        field_set_text(call->result, "warning", "invalid_metadata_format");
    }
}

static json_t *new_message(const struct call *call, const json_t *channel)
{
    json_t *message = json_pack("{ss so ss ss ss s{ss ss}}", "type", "message", "ts",
                                messages_next_ts(call->world, channel), "user",
                                field_text(call->team, "bot_user"), "bot_id", BOT_ID, "app_id",
                                APP_ID, "bot_profile", "id", BOT_ID, "name", "Wordle Golf");
    set_content(call, message);
    if (messages_find(channel, field_text(call->args, "thread_ts"))) {
        field_copy(message, call->args, "thread_ts");
    }
    return message;
}

static json_t *record(const struct call *call, const char *kind, const json_t *channel,
                      json_t *message)
{
    json_t *entry = world_record(call->world, kind, call->team, field_text(channel, "id"), message);
    if (field_flag(channel, "is_im")) {
        field_set_text(entry, "to", field_text(channel, "user"));
    }
    return entry;
}

static json_t *publish(const struct call *call, json_t *channel)
{
    json_t *message = new_message(call, channel);
    set_metadata(call, message);
    if (field_has(message, "thread_ts") && field_flag(call->args, "reply_broadcast")) {
        field_set_text(message, "subtype", "thread_broadcast");
    }
    messages_add(channel, message);
    bool direct = field_flag(channel, "is_im");
    record(call, direct ? "dm" : "post", channel, message);
    world_add_surface(call->world, "message", call->team, channel, field_text(channel, "user"),
                      message);
    if (!direct) {
        events_echo(call->world, call->team, events_message(channel, message));
    }
    return message;
}

static json_t *whisper(const struct call *call, const json_t *channel, const char *user)
{
    json_t *message = new_message(call, channel);
    field_set_text(message, "to", user);
    record(call, "ephemeral", channel, message);
    world_add_surface(call->world, "ephemeral", call->team, channel, user, message);
    json_decref(message);
    return message; /* its surface keeps it alive */
}

static void rewrite(const struct call *call, const json_t *channel, json_t *message)
{
    json_t *previous = json_copy(message);
    set_content(call, message);
    if (field_has(message, "to")) {
        json_object_set_new(record(call, "ephemeral", channel, message), "replaces", json_true());
    } else {
        set_metadata(call, message);
        record(call, "update", channel, message);
        events_echo(call->world, call->team,
                    events_changed(call->world, channel, message, previous));
    }
    json_decref(previous);
}

static void describe(const struct call *call, const json_t *channel, json_t *message)
{
    field_set_text(call->result, "channel", field_text(channel, "id"));
    field_copy(call->result, message, "ts");
    json_object_set(call->result, "message", message);
}

const char *posts_message(struct call *call)
{
    const char *id = field_text(call->args, "channel");
    const json_t *user = world_user(call->team, id);
    if (field_flag(user, "deleted")) {
        return "user_disabled";
    }
    json_t *channel = user ? world_direct_channel(call->team, id) : world_channel(call->team, id);
    const char *error = check_post(call, channel);
    if (!error) {
        describe(call, channel, publish(call, channel));
    }
    return error;
}

const char *posts_ephemeral(struct call *call)
{
    const json_t *channel = world_channel(call->team, field_text(call->args, "channel"));
    const json_t *user = world_user(call->team, field_text(call->args, "user"));
    const char *error = check_post(call, channel);
    if (error) {
        return error;
    }
    if (!user || field_flag(user, "deleted")) {
        return "user_not_in_channel";
    }
    const json_t *message = whisper(call, channel, field_text(user, "id"));
    field_set_text(call->result, "message_ts", field_text(message, "ts"));
    return NULL;
}

/* Slack does not let other blocks replace a message that is all rich text. */
static bool blocks_mismatch(const json_t *old, const json_t *new)
{
    return json_array_size(old) > 0 &&
           field_count(old, "type", "rich_text") == json_array_size(old) &&
           json_array_size(new) > 0 && field_count(new, "type", "rich_text") == 0;
}

const char *posts_update(struct call *call)
{
    const json_t *channel = world_channel(call->team, field_text(call->args, "channel"));
    json_t *message = messages_find(channel, field_text(call->args, "ts"));
    const char *error = check_post(call, channel);
    if (error) {
        return error;
    }
    if (!message || field_is(message, "subtype", "tombstone")) {
        return "message_not_found";
    }
    if (!field_is(message, "user", field_text(call->team, "bot_user"))) {
        return "cant_update_message";
    }
    if (blocks_mismatch(json_object_get(message, "blocks"),
                        json_object_get(call->args, "blocks"))) {
        return "block_mismatch";
    }
    rewrite(call, channel, message);
    describe(call, channel, message);
    return NULL;
}

const char *posts_reaction(struct call *call)
{
    const json_t *channel = world_channel(call->team, field_text(call->args, "channel"));
    json_t *message = messages_find(channel, field_text(call->args, "timestamp"));
    const char *name = field_text(call->args, "name");
    const char *error = posts_check_channel(channel);
    if (error) {
        return error;
    }
    if (!message) {
        return field_has(call->args, "timestamp") ? "message_not_found" : "no_item_specified";
    }
    if (!*name || strpbrk(name, ": ")) {
        return "invalid_name";
    }
    json_t *earlier = json_object_get(message, "reactions");
    if (field_count(earlier, "name", name) > 0) {
        return "already_reacted";
    }
    json_t *reactions = earlier ? json_copy(earlier) : json_array();
    json_array_append_new(reactions, json_pack("{ss si s[s]}", "name", name, "count", 1, "users",
                                               field_text(call->team, "bot_user")));
    json_object_set_new(message, "reactions", reactions);
    json_t *entry = record(call, "reaction", channel, NULL);
    field_set_text(entry, "name", name);
    field_copy(entry, message, "ts");
    return NULL;
}

static void withdraw(const struct call *call, json_t *channel, json_t *message)
{
    record(call, "removed", channel, message);
    if (field_has(message, "to")) {
        json_object_del(message, "blocks");
    } else {
        messages_delete(channel, message);
    }
}

const char *posts_answer(struct call *call, const json_t *ticket)
{
    json_t *channel = world_channel(call->team, field_text(ticket, "channel"));
    json_t *original = json_object_get(ticket, "original");
    if (!channel) {
        return "channel_not_found";
    }
    bool deletes = original && field_flag(call->args, "delete_original");
    bool says = field_has(call->args, "text") || json_object_get(call->args, "blocks");
    const char *error = deletes && !says ? NULL : check_content(call);
    if (error) {
        return error;
    }
    if (deletes) {
        withdraw(call, channel, original);
    }
    /* A button's answer overwrites its message unless it says otherwise. */
    bool replaces = !json_object_get(call->args, "replace_original") ||
                    field_flag(call->args, "replace_original");
    if (original && replaces && !deletes) {
        rewrite(call, channel, original);
    } else if (says && field_is(call->args, "response_type", "in_channel")) {
        publish(call, channel);
    } else if (says) {
        whisper(call, channel, field_text(ticket, "user"));
    }
    return NULL;
}

const char *posts_response(struct call *call)
{
    json_t *ticket = world_ticket(call->world, "response", call->request->path);
    int64_t uses = field_number(ticket, "uses", 0);
    if (!ticket) {
        return "unknown_url";
    }
    if (world_ticket_expired(ticket, RESPONSE_LIFE_SECONDS)) {
        return "expired_url";
    }
    if (uses >= RESPONSE_USES) {
        return "used_url";
    }
    json_object_set_new(ticket, "uses", json_integer(uses + 1));
    return posts_answer(call, ticket);
}
