#include "server/game/wording/introduction.h"

#include "server/game/wording/settings.h"
#include "server/game/wording/text.h"
#include "server/slack/message.h"

json_t *introduction_message(const struct introduction *introduction)
{
    const char *timezone = introduction->format->timezone;
    struct message message = {0};
    buffer_add(&message.line,
               "⛳ *Welcome to Wordle Golf!* Paste your Wordle share here each day, and I'll "
               "keep your card.\nA round is ");
    text_add_round_length(&message.line, introduction->format);
    buffer_add(&message.line, ", one a day. Lowest total wins; an X or a missed hole costs 7.\n"
                              "Today's hole closes at ");
    text_add_midnight(&message.line, introduction->day_end, timezone, NULL);
    buffer_add(&message.line, ", and standings follow at ");
    text_add_time(&message.line, introduction->morning_at, false, introduction->morning, timezone);
    buffer_add(&message.line, ". `/wordle help` has the rest.");
    message_add_button(&message, block_button("Set up this channel", SETUP_OPEN_ACTION, NULL));
    return message_finish(&message);
}
