/* Control actions: the life of workspaces, users and channels. */
#include "test/sandbox/control.h"
#include "test/sandbox/messages.h"

/* Takes `fields`, and sends them as an event of that type. */
static const char *announce(struct action *action, const char *type, json_t *fields)
{
    field_set_text(fields, "type", type);
    json_object_set_new(fields, "event_ts", messages_next_ts(action->world, action->channel));
    control_emit(action, fields);
    return NULL;
}

const char *workspace_team(struct action *action)
{
    static const char *const shown[] = {"id", "name", "token", "bot_user", "scopes"};
    field_copy(action->team, action->args, "name");
    field_copy(action->team, action->args, "scopes");
    field_copy(action->team, action->args, "grant");
    if (field_has(action->args, "token")) {
        world_install(action->world, action->team, field_text(action->args, "token"));
    }
    for (size_t i = 0; i < COUNT_OF(shown); i++) {
        field_copy(action->result, action->team, shown[i]);
    }
    return NULL;
}

const char *workspace_user(struct action *action)
{
    static const char *const settable[] = {"tz",      "is_admin", "is_owner",       "is_bot",
                                           "deleted", "team_id",  "enterprise_user"};
    const json_t *args = action->args;
    const char *id = field_text_or(args, "id", NULL);
    if (!id && !field_has(args, "name")) {
        return "a user needs an id or a name";
    }
    json_t *user = world_ensure_user(action->team, id, field_text_or(args, "name", id));
    for (size_t i = 0; i < COUNT_OF(settable); i++) {
        field_copy(user, args, settable[i]);
    }
    field_copy(json_object_get(user, "profile"), args, "display_name");
    field_copy(json_object_get(user, "profile"), args, "real_name");
    field_copy(action->result, user, "id");
    return field_flag(args, "announce")
               ? announce(action, "user_change", json_pack("{sO}", "user", user))
               : NULL;
}

const char *workspace_channel(struct action *action)
{
    const json_t *args = action->args;
    const char *id = field_text_or(args, "id", NULL);
    if (!id && !field_has(args, "name")) {
        return "a channel needs an id or a name";
    }
    json_t *channel = field_flag(args, "is_im")
                          ? world_direct_channel(action->team, id)
                          : world_ensure_channel(action->team, id, field_text_or(args, "name", id));
    field_copy(channel, args, "is_member");
    field_copy(channel, args, "is_private");
    field_copy(channel, args, "absent");
    field_copy(action->result, channel, "id");
    return NULL;
}

static const char *set_channel_flag(struct action *action, const char *flag, bool value,
                                    const char *type, const char *actor_key)
{
    json_object_set_new(action->channel, flag, json_boolean(value));
    return announce(action, type,
                    json_pack("{ss ss}", "channel", field_text(action->channel, "id"), actor_key,
                              field_text(action->user, "id")));
}

static bool is_private(const struct action *action)
{
    return field_flag(action->channel, "is_private");
}

const char *workspace_invite(struct action *action)
{
    json_object_set_new(action->channel, "is_member", json_true());
    return announce(action, "member_joined_channel",
                    json_pack("{ss ss ss ss ss}", "user", field_text(action->team, "bot_user"),
                              "channel", field_text(action->channel, "id"), "channel_type",
                              is_private(action) ? "G" : "C", "team",
                              field_text(action->team, "id"), "inviter",
                              field_text(action->user, "id")));
}

const char *workspace_kick(struct action *action)
{
    const char *type = is_private(action) ? "group_left" : "channel_left";
    return set_channel_flag(action, "is_member", false, type, "actor_id");
}

const char *workspace_archive(struct action *action)
{
    const char *type = is_private(action) ? "group_archive" : "channel_archive";
    return set_channel_flag(action, "is_archived", true, type, "user");
}

const char *workspace_unarchive(struct action *action)
{
    const char *type = is_private(action) ? "group_unarchive" : "channel_unarchive";
    return set_channel_flag(action, "is_archived", false, type, "user");
}

const char *workspace_change_channel_id(struct action *action)
{
    const char *id = field_text(action->args, "new_id");
    if (!*id || world_channel(action->team, id)) {
        return "new_id must be an unused id";
    }
    json_t *channels = json_object_get(action->team, "channels");
    json_t *fields = json_pack("{ss ss}", "old_channel_id", field_text(action->channel, "id"),
                               "new_channel_id", id);
    json_object_set(channels, id, action->channel);
    json_object_del(channels, field_text(fields, "old_channel_id"));
    field_set_text(action->channel, "id", id);
    return announce(action, "channel_id_changed", fields);
}

static void kill_tokens(const struct action *action, const char *error)
{
    json_t *tokens = action->world->tokens;
    for (void *at = json_object_iter(tokens); at; at = json_object_iter_next(tokens, at)) {
        json_t *token = json_object_iter_value(at);
        if (field_is(token, "team", field_text(action->team, "id")) && !field_has(token, "dead")) {
            field_set_text(token, "dead", error);
        }
    }
}

const char *workspace_revoke(struct action *action)
{
    kill_tokens(action, "token_revoked");
    return announce(action, "tokens_revoked",
                    json_pack("{s{s[s]}}", "tokens", "bot", field_text(action->team, "bot_user")));
}

const char *workspace_uninstall(struct action *action)
{
    kill_tokens(action, "account_inactive");
    announce(action, "app_uninstalled", json_object());
    json_object_set_new(action->team, "installed", json_false());
    return NULL;
}
