/* Control actions: what people write and change. */
#include "test/sandbox/control.h"
#include "test/sandbox/events.h"
#include "test/sandbox/files.h"
#include "test/sandbox/messages.h"

static void record(const struct action *action, const char *kind, json_t *message)
{
    world_record(action->world, kind, action->team, field_text(action->channel, "id"), message);
    field_copy(action->result, message, "ts");
}

const char *people_say(struct action *action)
{
    const json_t *args = action->args;
    json_t *channel = action->channel;
    const char *ts = field_text(args, "ts");
    if (field_flag(channel, "is_archived")) {
        return "the channel is archived";
    }
    if (*ts && (messages_parse_ts(ts) < 0 || messages_find(channel, ts))) {
        return "ts must be a timestamp that the channel does not have";
    }
    if (field_has(args, "thread_ts") && !messages_find(channel, field_text(args, "thread_ts"))) {
        return "there is no such thread";
    }
    json_t *message =
        json_pack("{ss so ss ss ss}", "type", "message", "ts",
                  *ts ? json_string(ts) : messages_next_ts(action->world, channel), "user",
                  field_text(action->user, "id"), "team", field_text(action->user, "team_id"),
                  "text", field_text(args, "text"));
    if (json_object_get(args, "file")) {
        field_set_text(message, "subtype", "file_share");
        json_object_set_new(message, "files",
                            files_keep(action->world, action->team, json_object_get(args, "file")));
    }
    json_object_update(message, json_object_get(args, "extra"));
    field_copy(message, args, "thread_ts");
    messages_add(channel, message);
    record(action, "said", message);
    control_emit(action, events_message(channel, message));
    return NULL;
}

const char *people_edit(struct action *action)
{
    json_t *message = messages_find(action->channel, field_text(action->args, "ts"));
    if (!message) {
        return "there is no such message";
    }
    json_t *previous = json_copy(message);
    json_t *event = events_changed(action->world, action->channel, message, previous);
    /* Without text it is one of the changes that Slack makes itself, such as an unfurl. */
    if (json_object_get(action->args, "text")) {
        field_set_text(message, "text", field_text(action->args, "text"));
        json_object_set_new(message, "edited",
                            json_pack("{ss ss}", "user", field_text(message, "user"), "ts",
                                      field_text(event, "ts")));
    }
    record(action, "edited", message);
    json_decref(previous);
    control_emit(action, event);
    return NULL;
}

const char *people_delete(struct action *action)
{
    json_t *message = messages_find(action->channel, field_text(action->args, "ts"));
    if (!message) {
        return "there is no such message";
    }
    json_t *previous = json_copy(message);
    record(action, "deleted", previous);
    json_t *tombstone = messages_delete(action->channel, message) ? message : NULL;
    control_emit(action, events_changed(action->world, action->channel, tombstone, previous));
    json_decref(previous);
    return NULL;
}

const char *people_open_home(struct action *action)
{
    const char *user = field_text(action->user, "id");
    const json_t *channel = world_direct_channel(action->team, user);
    control_emit(action, json_pack("{ss ss ss ss so}", "type", "app_home_opened", "user", user,
                                   "channel", field_text(channel, "id"), "tab",
                                   field_text_or(action->args, "tab", "home"), "event_ts",
                                   messages_next_ts(action->world, channel)));
    return NULL;
}
