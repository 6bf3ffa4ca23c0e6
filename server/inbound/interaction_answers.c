/* The ways in which an interaction is answered. */
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/inbound/interaction_run.h"
#include "server/outbox/simple.h"
#include "server/slack/fields.h"
#include "server/slack/guests.h"
#include "server/slack/message.h"

enum {
    APOLOGY_MS = 300,
    OPENING_RESERVE_MS = 400, /* kept back from views.open, to say that it failed */
};

static const char APOLOGY[] = "I can't reach my scorebook just now. Please try again in a moment.";

struct interaction_work {
    const struct interaction *interaction;
    interaction_body *body;
    void *context;
    json_t *answer;
};

static json_t *as_response(json_t *message, bool replace)
{
    json_set_text(message, "response_type", "ephemeral");
    json_object_set_new(message, "replace_original", json_boolean(replace));
    return message;
}

void interaction_respond(struct db *db, const struct interaction *interaction, json_t *message,
                         bool replace)
{
    if (interaction->response_url == NULL) {
        json_decref(message);
        return;
    }
    simple_enqueue_response(db, interaction->key.team, interaction->user, interaction->response_url,
                            as_response(message, replace), interaction->now);
}

void interaction_dismiss(struct db *db, const struct interaction *interaction)
{
    if (interaction->response_url != NULL) {
        simple_enqueue_response(db, interaction->key.team, interaction->user,
                                interaction->response_url,
                                json_pack("{s:b}", "delete_original", true), interaction->now);
    }
}

json_t *interaction_apologise(const struct interaction *interaction, const char *words)
{
    if (json_text_at(interaction->payload, "command") != NULL) {
        return message_of_mrkdwn(words);
    }
    if (json_text_is(interaction->payload, "type", "view_submission")) {
        /* Pushed, so that closing it brings back what was typed. */
        struct message message = {0};
        buffer_add(&message.line, words);
        return json_pack("{s:s, s:o}", "response_action", "push", "view",
                         message_finish_modal(&message, (struct modal){.title = "Wordle Golf"}));
    }
    if (interaction->response_url != NULL) {
        /* Direct, since the outbox is in Postgres too. */
        interaction_run_end_with(interaction->run, as_response(message_of_mrkdwn(words), false),
                                 APOLOGY_MS);
    }
    return NULL;
}

static void run_body(struct db *db, void *context)
{
    struct interaction_work *transaction = context;
    json_decref(transaction->answer);
    transaction->answer =
        guests_named(db, transaction->interaction->key.team,
                     transaction->body(db, transaction->interaction, transaction->context));
}

json_t *interaction_transact(const struct interaction *interaction, interaction_body *body,
                             void *context)
{
    if (interaction_waits(interaction)) {
        return NULL;
    }
    struct interaction_work transaction = {interaction, body, context, NULL};
    enum db_status status =
        db_transact(interaction->inbound->pool, interaction->deadline_ms, run_body, &transaction);
    if (status == DB_OK || status == DB_ROLLED_BACK) {
        return transaction.answer;
    }
    json_decref(transaction.answer);
    return interaction_apologise(interaction, APOLOGY);
}

static json_t *respond_with(struct db *db, const struct interaction *interaction, void *message)
{
    interaction_respond(db, interaction, json_copy(message), false);
    return NULL;
}

void interaction_commit_response(const struct interaction *interaction, json_t *message)
{
    if (message != NULL) {
        interaction_transact(interaction, respond_with, message);
        json_decref(message);
    }
}

/* Not through the outbox: a trigger lasts three seconds. */
void interaction_open_modal(const struct interaction *interaction, interaction_body *draw,
                            const char *apology)
{
    const struct slack_call *call = interaction_called(interaction, "views.open");
    json_t *modal = call == NULL ? interaction_transact(interaction, draw, NULL) : NULL;
    if (modal != NULL) {
        json_t *args =
            json_pack("{s:s*, s:o}", "trigger_id", interaction->trigger_id, "view", modal);
        call = interaction_call(interaction, "views.open", args, OPENING_RESERVE_MS);
    }
    if (call != NULL && call->ending != SLACK_OK) {
        log_warning("cannot open a modal in %s: %s", interaction->key.team, call->error);
        interaction_commit_response(interaction, message_of_mrkdwn(apology));
    }
}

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
    interaction_run_end_with(interaction->run, as_response(message, false), ARRIVAL_ANSWER_MS / 2);
    return NULL;
}
