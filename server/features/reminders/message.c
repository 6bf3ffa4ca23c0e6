#include "server/features/reminders/message.h"

#include <stdio.h>

#include "server/slack/blocks.h"

static const char HOW_TO_STOP[] = "`/wordle remind off` stops the reminders.";

static void add_midnight(struct buffer *text, const struct nudge *nudge, int64_t instant)
{
    text_add_time(text, instant, true, 0, nudge->timezone);
}

json_t *reminder_nudge_message(const struct nudge *nudge)
{
    struct buffer text = {0};
    buffer_add(&text, "⛳ *Tee time!* You have no score for ");
    text_add_puzzle(&text, nudge->puzzle);
    buffer_printf(&text, " in <#%s>. ", nudge->channel);
    if (nudge->now >= nudge->closes_at) {
        buffer_add(&text, "That day ended there ");
        add_midnight(&text, nudge, nudge->closes_at);
        buffer_add(&text, ", so it can no longer be posted. Set an earlier reminder to catch the "
                          "next one.");
    } else {
        buffer_add(&text, "Post it ");
        if (nudge->now < nudge->opens_at) {
            buffer_add(&text, "from ");
            add_midnight(&text, nudge, nudge->opens_at);
            buffer_add(&text, ", when its day begins there,");
        } else {
            buffer_add(&text, "any time");
        }
        buffer_add(&text, " until ");
        add_midnight(&text, nudge, nudge->closes_at);
        buffer_add(&text, ".");
    }
    if (nudge->on_channel_clock) {
        buffer_add(&text, "\nSlack gave me no time zone for you that I know, so I went by the "
                          "channel's.");
    }
    json_t *message = message_finish(&text);
    message_add_block(message, block_context(HOW_TO_STOP));
    return message;
}

static void add_promise(struct buffer *text, const struct reminder *reminder)
{
    buffer_printf(text,
                  "I'll message you at *%02d:%02d* on your own clock, on days when you have no "
                  "score in <#%s> by then.",
                  reminder->minute / 60, reminder->minute % 60, reminder->key.channel);
}

json_t *reminder_set_message(const struct reminder *reminder, const char *moved_from)
{
    struct buffer text = {0};
    add_promise(&text, reminder);
    if (moved_from != NULL) {
        buffer_printf(&text, " This replaces your reminder for <#%s>.", moved_from);
    }
    buffer_printf(&text, " %s", HOW_TO_STOP);
    return message_finish(&text);
}

json_t *reminder_status_message(const struct reminder *reminder)
{
    return reminder != NULL
               ? reminder_set_message(reminder, NULL)
               : message_of_mrkdwn("You have no reminder. With `/wordle remind 18:00` I'll message "
                                   "you at that time on days when you haven't played.");
}

json_t *reminder_off_message(bool was_on)
{
    return message_of_mrkdwn(was_on ? "Your reminder is off." : "You had no reminder to turn off.");
}

json_t *reminder_misread_message(const struct reading *reading)
{
    struct buffer text = {0};
    text_add_escaped(&text, reading->reason);
    if (reading->choice_count == 0) {
        buffer_add(&text, " `/wordle remind off` stops a reminder.");
        return message_finish(&text);
    }
    json_t *buttons = json_array();
    for (size_t i = 0; i < reading->choice_count; i++) {
        const char *choice = reading->choices[i];
        char action[32];
        snprintf(action, sizeof action, REMINDER_ACTION ":%zu", i);
        buffer_printf(&text, "%s `/wordle remind %s`", i == 0 ? " Did you mean" : " or", choice);
        json_array_append_new(buttons, block_button(choice, action, choice));
    }
    buffer_add(&text, "?");
    json_t *message = message_finish(&text);
    message_add_block(message, block_actions(buttons));
    return message;
}
