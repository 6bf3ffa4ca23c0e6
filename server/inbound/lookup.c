#include "server/inbound/lookup.h"

#include "server/base/clock.h"
#include "server/slack/client.h"
#include "server/slack/tokens.h"

enum {
    TIME_TO_ACT_MS = 700
};

struct question {
    const struct interaction *interaction;
    struct slack_call call;
};

static void find_token(struct db *db, void *context)
{
    struct question *question = context;
    const struct interaction *interaction = question->interaction;
    buffer_clear(&question->call.token);
    if (!tokens_find(interaction->app, db, interaction->key.team, &question->call.token)) {
        db_roll_back(db);
    }
}

/* Takes over `args`. The caller releases the call. */
static struct slack_call ask(const struct interaction *interaction, const char *method,
                             json_t *args)
{
    struct question question = {interaction, {.method = method, .args = args}};
    int64_t deadline_ms = interaction->deadline_ms - TIME_TO_ACT_MS;
    enum db_status status = db_transact(interaction->app->pool, deadline_ms, find_token, &question);
    question.call.timeout_ms = (int)(deadline_ms - clock_steady_ms());
    if (status == DB_OK && question.call.timeout_ms > 0) {
        slack_client_call(interaction->app->slack, &question.call);
    } else {
        slack_call_fail(&question.call, SLACK_UNREACHED, "no token in time");
    }
    return question.call;
}

enum lookup lookup_user_is_admin(const struct interaction *interaction)
{
    struct slack_call call =
        ask(interaction, "users.info", json_pack("{s:s}", "user", interaction->user));
    const json_t *user = json_object_get(call.reply, "user");
    enum lookup answer = LOOKUP_FAILED;
    if (call.fate == SLACK_OK && json_is_object(user)) {
        bool admin = json_true_at(user, "is_admin") || json_true_at(user, "is_owner");
        answer = admin ? LOOKUP_YES : LOOKUP_NO;
    }
    slack_call_release(&call);
    return answer;
}

enum lookup lookup_bot_is_member(const struct interaction *interaction)
{
    struct slack_call call = ask(interaction, "conversations.info",
                                 json_pack("{s:s}", "channel", interaction->key.channel));
    const json_t *channel = json_object_get(call.reply, "channel");
    /* A private channel without the bot is not found, and a direct message needs another scope. */
    bool out_of_reach = call.fate == SLACK_CHANNEL_GONE ||
                        json_text_is(call.reply, "error", "missing_scope") ||
                        json_true_at(channel, "is_archived") || json_true_at(channel, "is_im") ||
                        json_true_at(channel, "is_mpim");
    enum lookup answer = LOOKUP_FAILED;
    if (out_of_reach) {
        answer = LOOKUP_NO;
    } else if (json_is_boolean(json_object_get(channel, "is_member"))) {
        answer = json_true_at(channel, "is_member") ? LOOKUP_YES : LOOKUP_NO;
    }
    slack_call_release(&call);
    return answer;
}
