#include "server/inbound/spoken.h"

#include <string.h>

#include "db/golf/repeats.h"
#include "server/base/clock.h"
#include "server/game/player_paste.h"
#include "server/inbound/command.h"
#include "server/inbound/events.h"
#include "server/inbound/interaction_run.h"
#include "server/outbox/simple.h"
#include "server/slack/fields.h"
#include "server/slack/message.h"

/* Slack may deliver an event a day late, when nobody wants it carried out any more. */
static const int64_t FRESH_FOR = INSTANT_HOUR;

/* What follows a mention of the bot at the start of `text`, or NULL. */
static const char *after_mention(const char *text, const char *bot)
{
    text += strspn(text, " \n");
    size_t length = bot != NULL ? strlen(bot) : 0;
    if (length == 0 || strncmp(text, "<@", 2) != 0 || strncmp(&text[2], bot, length) != 0) {
        return NULL;
    }
    const char *end = &text[2 + length];
    end = *end == '|' ? strchr(end, '>') : end;
    return end != NULL && *end == '>' ? end + 1 + strspn(end + 1, ":, ") : NULL;
}

static bool holds_share(const json_t *message)
{
    struct player_paste pasted;
    return player_paste_read(message, 0, &pasted, NULL) != MESSAGE_IS_CHAT;
}

/* NULL for a message that is no command. */
static const char *command_text(const json_t *envelope, const char *channel)
{
    const json_t *message = json_object_get(envelope, "event");
    const char *text = json_text_at(message, "text");
    if (text == NULL || !slack_is_from_a_person(message)) {
        return NULL;
    }
    const char *rest = after_mention(text, slack_event_bot(envelope));
    if (slack_is_direct(channel)) {
        return rest != NULL ? rest : text;
    }
    return rest != NULL && command_is_meant(rest) && !holds_share(message) ? rest : NULL;
}

static json_t *take_turn(struct db *db, const struct interaction *interaction, void *is_first)
{
    const char *ts = json_text_at(interaction->payload, "ts");
    *(bool *)is_first = db_heard_first(db, interaction->key, ts, interaction->now);
    return NULL;
}

static json_t *send_answer(struct db *db, const struct interaction *interaction, void *answer)
{
    json_t *message = json_copy(answer);
    const char *thread_ts = json_text_at(interaction->payload, "thread_ts");
    int64_t expires_at = interaction->now + FRESH_FOR;
    json_object_del(message, "response_type");
    if (slack_is_direct(interaction->key.channel)) {
        json_set_text(message, "thread_ts", thread_ts);
        simple_enqueue_direct(db, interaction->key.team, interaction->user, message,
                              interaction->now, expires_at);
    } else {
        simple_enqueue_note(db, interaction->key, interaction->user, thread_ts, message,
                            interaction->now, expires_at);
    }
    return NULL;
}

/* Of a message's deliveries, only the first to be recorded runs it. Returns only an apology. */
static json_t *run_once(const struct interaction *interaction)
{
    int64_t ts = 0;
    bool is_first = false;
    if (!slack_ts_at(interaction->payload, "ts", &ts) || ts < interaction->now - FRESH_FOR) {
        return NULL;
    }
    json_t *apology = interaction_transact(interaction, take_turn, &is_first);
    json_t *answer = apology == NULL && is_first ? command_handle(interaction) : NULL;
    if (answer != NULL) {
        /* The command may have used up the time, and its answer then says so. */
        struct interaction answering = *interaction;
        answering.deadline_ms = clock_steady_ms() + ARRIVAL_ANSWER_MS;
        apology = interaction_transact(&answering, send_answer, answer);
        json_decref(answer);
    }
    return apology;
}

/* Nobody would see an apology, so Slack is asked to try again. */
static void answer_event(void *event, struct arrival_answer answer)
{
    bool handled = answer.body == NULL;
    json_decref(answer.body);
    events_answer(event, handled);
}

void spoken_take_message(struct arrival *arrival)
{
    const json_t *message = json_object_get(arrival->payload, "event");
    const char *team = slack_event_team(arrival->payload);
    const char *channel = slack_id_at(message, "channel");
    const char *user = slack_id_at(message, "user");
    const char *text = team != NULL && channel != NULL && user != NULL
                           ? command_text(arrival->payload, channel)
                           : NULL;
    if (text == NULL) {
        arrival_accept(arrival, NULL);
        return;
    }
    /* In a shared channel, these name the author's workspace. */
    const char *home = slack_id_at(message, "user_team");
    home = home != NULL ? home : slack_id_at(arrival->payload, "team_id");
    struct arrival command = *arrival;
    command.answer = answer_event;
    command.context = arrival;
    command.payload = json_pack("{s:s, s:s, s:s, s:s, s:s, s:s*, s:s*, s:s*}", "command", "/wordle",
                                "team_id", team, "channel_id", channel, "user_id", user, "text",
                                text, "ts", json_text_at(message, "ts"), "thread_ts",
                                json_text_at(message, "thread_ts"), "user_team", home);
    json_t *files = json_object_get(message, "files");
    if (files != NULL) {
        json_object_set_new(command.payload, "files", json_deep_copy(files));
    }
    json_set_text(command.payload, "enterprise_id", slack_enterprise(arrival->payload));
    struct interaction interaction = interactions_read(command.payload);
    interaction.spoken = true;
    interaction_run_start(&command, &interaction, run_once);
}

bool spoken_sweep(struct db *db, struct sweep_batch *batch)
{
    db_heard_prune(db, batch->now - 2 * FRESH_FOR);
    return false;
}
