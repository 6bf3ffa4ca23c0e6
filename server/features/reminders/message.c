#include "server/features/reminders/message.h"

#include <stdio.h>

#include "server/game/wording/misreading.h"
#include "server/game/wording/text.h"
#include "server/slack/message.h"

static const char HOW_TO_STOP[] = "`/wordle remind off` stops the reminders.";

json_t *reminder_nudge_message(const struct nudge *nudge)
{
    struct message message = {0};
    buffer_add(&message.line, "⛳ *Tee time!* You have no score for ");
    text_add_puzzle(&message.line, nudge->puzzle);
    buffer_printf(&message.line, " in <#%s>. ", nudge->channel);
    bool closed = nudge->now >= nudge->deadline.at;
    if (closed) {
        buffer_add(&message.line, "It stopped counting there ");
    } else if (nudge->now < nudge->opens_at) {
        buffer_add(&message.line, "You can share it from ");
        text_add_time(&message.line, nudge->opens_at, true, 0, nudge->deadline.timezone);
        buffer_add(&message.line, " until ");
    } else {
        buffer_add(&message.line, "You can share it until ");
    }
    deadline_add(&message.line, nudge->deadline, nudge->readers_zone);
    buffer_add(&message.line, closed ? ". Set an earlier reminder to catch the next one." : ".");
    if (nudge->on_channel_clock) {
        buffer_add(&message.line, "\nI don't know your time zone, so I went by the channel's.");
    }
    message_end_line(&message, LINE_MRKDWN);
    message_add_button(&message, block_button("Stop reminders", REMINDER_STOP_ACTION, NULL));
    return message_finish(&message);
}

static void add_promise(struct buffer *text, const struct reminder *reminder)
{
    buffer_add(text, "I'll message you at *");
    text_add_clock(text, reminder->minute);
    buffer_printf(text, "* on your own clock, on days when you have no score in <#%s> by then.",
                  reminder->key.channel);
}

json_t *reminder_set_message(const struct reminder *reminder, const char *moved_from)
{
    struct message message = {0};
    add_promise(&message.line, reminder);
    if (moved_from != NULL) {
        buffer_printf(&message.line, " This replaces your reminder for <#%s>.", moved_from);
    }
    buffer_printf(&message.line, " %s", HOW_TO_STOP);
    return message_finish(&message);
}

json_t *reminder_status_message(const struct reminder *reminder)
{
    return reminder != NULL
               ? reminder_set_message(reminder, NULL)
               : message_of_mrkdwn("You have no reminder. With `/wordle remind 6pm` I'll message "
                                   "you at that time on days when you haven't played.");
}

json_t *reminder_off_message(bool was_on)
{
    return message_of_mrkdwn(was_on ? "Your reminder is off. `/wordle remind 6pm` sets another."
                                    : "You had no reminder to turn off.");
}

json_t *reminder_misread_message(const struct reading *reading)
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
