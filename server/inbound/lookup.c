#include "server/inbound/lookup.h"

enum {
    TIME_TO_ACT_MS = 700
};

struct account lookup_account(const struct interaction *interaction, const char *user)
{
    const struct slack_call *call = interaction_call(
        interaction, "users.info", json_pack("{s:s}", "user", user), TIME_TO_ACT_MS);
    const json_t *found = call != NULL ? json_object_get(call->reply, "user") : NULL;
    if (!json_is_object(found) || call->ending != SLACK_OK) {
        return (struct account){0};
    }
    bool outsider = json_text_at(found, "team_id") != NULL &&
                    !json_text_is(found, "team_id", interaction->key.team);
    return (struct account){
        .known = true,
        .is_admin =
            !outsider && (json_true_at(found, "is_admin") || json_true_at(found, "is_owner")),
        .is_bot = json_true_at(found, "is_bot"),
        .deactivated = json_true_at(found, "deleted"),
        .outsider = outsider,
    };
}

enum lookup lookup_user_is_admin(const struct interaction *interaction)
{
    struct account account = lookup_account(interaction, interaction->user);
    if (!account.known) {
        return LOOKUP_FAILED;
    }
    return account.is_admin ? LOOKUP_YES : LOOKUP_NO;
}

enum lookup lookup_bot_is_member(const struct interaction *interaction)
{
    const struct slack_call *call =
        interaction_call(interaction, "conversations.info",
                         json_pack("{s:s}", "channel", interaction->key.channel), TIME_TO_ACT_MS);
    if (call == NULL) {
        return LOOKUP_FAILED;
    }
    const json_t *channel = json_object_get(call->reply, "channel");
    /* A private channel without the bot is not found, and a direct message needs another scope. */
    bool out_of_reach = call->ending == SLACK_CHANNEL_GONE ||
                        json_text_is(call->reply, "error", "missing_scope") ||
                        json_true_at(channel, "is_archived") || json_true_at(channel, "is_im") ||
                        json_true_at(channel, "is_mpim");
    enum lookup answer = LOOKUP_FAILED;
    if (out_of_reach) {
        answer = LOOKUP_NO;
    } else if (json_is_boolean(json_object_get(channel, "is_member"))) {
        answer = json_true_at(channel, "is_member") ? LOOKUP_YES : LOOKUP_NO;
    }
    return answer;
}
