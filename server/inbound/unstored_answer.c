#include "server/inbound/unstored_answer.h"

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/inbound/interaction_run.h"
#include "server/slack/direct.h"
#include "server/slack/message.h"

static json_t *answer_message(const struct interaction *interaction, json_t *message,
                              const char *apology)
{
    bool direct = slack_is_direct(interaction->key.channel);
    json_set_text(message, "channel", direct ? interaction->user : interaction->key.channel);
    json_set_text(message, "user", direct ? NULL : interaction->user);
    json_set_text(message, "thread_ts", json_text_at(interaction->payload, "thread_ts"));
    /* The command may have used up the time, and an event that Slack repeats does no harm. */
    struct interaction answering = *interaction;
    answering.deadline_ms = clock_steady_ms() + ARRIVAL_ANSWER_MS;
    const struct slack_call *call = interaction_call(
        &answering, direct ? "chat.postMessage" : "chat.postEphemeral", message, 0);
    if (call == NULL || call->ending == SLACK_OK) {
        return NULL;
    }
    log_warning("cannot answer a message in %s: %s", interaction->key.team, call->error);
    return message_of_mrkdwn(apology);
}

json_t *unstored_answer(const struct interaction *interaction, json_t *message, const char *apology)
{
    if (interaction->spoken) {
        return answer_message(interaction, message, apology);
    }
    if (json_text_at(interaction->payload, "command") != NULL ||
        interaction->response_url == NULL) {
        return message;
    }
    json_set_text(message, "response_type", "ephemeral");
    json_object_set_new(message, "replace_original", json_false());
    interaction_run_end_with(interaction->run, message, ARRIVAL_ANSWER_MS / 2);
    return NULL;
}
