/* /wordle remind */
#include "server/inbound/feature.h"

#include <stdio.h>
#include <string.h>

#include "core/text/typed.h"
#include "db/golf/reminders.h"
#include "db/workspaces/people.h"
#include "server/features/reminders/review.h"
#include "server/game/wording/misreading.h"
#include "server/game/wording/text.h"
#include "server/inbound/presence.h"
#include "server/slack/message.h"

/* The start of the action_id of a button whose value is a time. */
#define REMINDER_ACTION "remind_at"

struct wish {
    int minute;
    enum lookup presence;
};

/* `moved_from` is the channel that it used to be for, or NULL. */
static json_t *promise(const struct reminder *reminder, const char *moved_from)
{
    struct message message = {0};
    buffer_add(&message.line, "I'll message you at *");
    text_add_clock(&message.line, reminder->minute);
    buffer_printf(&message.line,
                  "* on your own clock, on days when you have no score in <#%s> by then.",
                  reminder->key.channel);
    if (moved_from != NULL) {
        buffer_printf(&message.line, " This replaces your reminder for <#%s>.", moved_from);
    }
    buffer_add(&message.line, " `/wordle remind off` stops the reminders.");
    return message_finish(&message);
}

static json_t *show(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    struct reminder reminder;
    return db_reminder_read(db, interaction->key.team, interaction->user, false, &reminder)
               ? promise(&reminder, NULL)
               : message_of_mrkdwn("You have no reminder. With `/wordle remind 6pm` I'll message "
                                   "you at that time on days when you haven't played.");
}

static json_t *turn_off(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    return message_of_mrkdwn(db_reminder_turn_off(db, interaction->key.team, interaction->user)
                                 ? "Your reminder is off. `/wordle remind 6pm` sets another."
                                 : "You had no reminder to turn off.");
}

static json_t *set(struct db *db, const struct interaction *interaction, void *context)
{
    const struct wish *wish = context;
    struct game game;
    struct channel_key key = presence_channel_meant(db, interaction);
    bool played_there = strcmp(key.channel, interaction->key.channel) != 0;
    if ((wish->presence != LOOKUP_YES && !played_there) ||
        !game_open_or_start(&game, db, key, interaction->now) ||
        game.channel.absence != ABSENCE_NONE) {
        return message_of_mrkdwn("I don't keep score here. Set your reminder in the channel where "
                                 "you play.");
    }
    struct reminder reminder = {
        .key = game.channel.key,
        .player = interaction->user,
        .minute = wish->minute,
        .set_at = interaction->now,
        .due_at = interaction->now + REVIEW_AGAIN_AFTER,
    };
    struct reminder old;
    bool moved = db_reminder_read(db, reminder.key.team, reminder.player, false, &old) &&
                 strcmp(old.key.channel, reminder.key.channel) != 0;
    db_reminder_set(db, &reminder);
    db_person_asked(db, reminder.key.team, reminder.player, interaction->now);
    review_enqueue(db, reminder.key.team, reminder.player, interaction->now);
    return promise(&reminder, moved ? old.key.channel : NULL);
}

static json_t *ask_again(const struct reading *reading)
{
    struct message message = {0};
    buffer_add(&message.line, misreading_text(reading));
    if (reading->choice_count == 0) {
        buffer_add(&message.line, " `/wordle remind off` stops a reminder.");
        return message_finish(&message);
    }
    for (size_t i = 0; i < reading->choice_count; i++) {
        const char *choice = reading->choices[i];
        char action[32];
        snprintf(action, sizeof action, REMINDER_ACTION ":%zu", i);
        buffer_printf(&message.line, "%s `/wordle remind %s`", i == 0 ? " Did you mean" : " or",
                      choice);
        message_add_button(&message, block_button(choice, action, choice));
    }
    buffer_add(&message.line, "?");
    return message_finish(&message);
}

static json_t *run_remind(const struct interaction *interaction, const struct phrase *words)
{
    size_t first = 1;
    while (word_is_listed(phrase_word(words, first), "me|to|play|every|each|day|daily")) {
        first++;
    }
    const char *text = phrase_rest(words, first);
    struct reading time = typed_time(text);
    if (time.outcome == READING_UNDERSTOOD) {
        return interaction_transact(interaction, set,
                                    &(struct wish){time.value, presence_check(interaction)});
    }
    struct reading on = typed_switch(text);
    bool is_switch = time.outcome == READING_UNKNOWN && on.outcome == READING_UNDERSTOOD;
    if (is_switch || *text == '\0') {
        return interaction_transact(interaction, is_switch && !on.value ? turn_off : show, NULL);
    }
    return ask_again(&time);
}

static json_t *set_and_respond(struct db *db, const struct interaction *interaction, void *wish)
{
    interaction_respond(db, interaction, set(db, interaction, wish), true);
    return NULL;
}

static json_t *on_choice(const struct interaction *interaction)
{
    struct reading time = typed_time(interaction->text);
    if (time.outcome != READING_UNDERSTOOD || interaction->key.channel == NULL) {
        return NULL;
    }
    return interaction_transact(interaction, set_and_respond,
                                &(struct wish){time.value, presence_check(interaction)});
}

static json_t *stop_and_respond(struct db *db, const struct interaction *interaction, void *context)
{
    interaction_respond(db, interaction, turn_off(db, interaction, context), false);
    return NULL;
}

static json_t *on_stop(const struct interaction *interaction)
{
    return interaction_transact(interaction, stop_and_respond, NULL);
}

static void forget(struct db *db, const struct erasure *erasure)
{
    db_reminder_delete(db, erasure->team, erasure->user);
}

static const struct command COMMANDS[] = {
    {.name = "remind",
     .arguments = "6pm|off",
     .summary = "Get a direct message on days when you haven't played by then",
     .topic = HELP_PERSONAL,
     .run = run_remind},
    {0},
};

static const struct interaction_route INTERACTIONS[] = {
    {"block_actions", REMINDER_ACTION, on_choice},
    {"block_actions", REMINDER_STOP_ACTION, on_stop},
    {0},
};

static const struct job_kind *const JOBS[] = {&REMINDER_JOB, NULL};

const struct feature REMINDERS_FEATURE = {
    .commands = COMMANDS,
    .interactions = INTERACTIONS,
    .jobs = JOBS,
    .sweep = &(const struct sweep){"reminders", review_what_is_due, .batch_size = 200},
    .forget = forget,
};
