#include "server/inbound/lookup.h"

enum {
    TIME_TO_ACT_MS = 700
};

enum lookup lookup_user_is_admin(const struct interaction *interaction)
{
    const struct slack_call *call = interaction_call(
        interaction, "users.info", json_pack("{s:s}", "user", interaction->user), TIME_TO_ACT_MS);
    if (call == NULL) {
        return LOOKUP_FAILED;
    }
    const json_t *user = json_object_get(call->reply, "user");
    enum lookup answer = LOOKUP_FAILED;
    if (call->fate == SLACK_OK && json_is_object(user)) {
        bool admin = json_true_at(user, "is_admin") || json_true_at(user, "is_owner");
        answer = admin ? LOOKUP_YES : LOOKUP_NO;
    }
    return answer;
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
    bool out_of_reach = call->fate == SLACK_CHANNEL_GONE ||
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
