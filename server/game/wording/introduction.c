#include "server/game/wording/introduction.h"

#include "server/game/wording/setting_button.h"
#include "server/slack/blocks.h"

static json_t *offers(void)
{
    json_t *row = json_array();
    setting_button_add(row, "Allow early time zones", "early", "on");
    setting_button_add(row, "Take weekends off", "weekends", "off");
    json_array_append_new(row, block_button("Import past scores", "import_start", NULL));
    return block_actions(row);
}

json_t *introduction_message(const struct introduction *introduction)
{
    const char *timezone = introduction->format->timezone;
    struct buffer text = {0};
    buffer_add(&text, "⛳ *Welcome to Wordle Golf!* Paste your Wordle share here each day, and I'll "
                      "keep your card.\nA round is ");
    text_add_count(&text, introduction->format->holes, "hole");
    buffer_add(&text, ", one a day. Lowest total wins; an X or a missed hole costs 7.\n"
                      "Each hole closes at ");
    text_add_time(&text, introduction->day_end, false, 0, timezone);
    buffer_add(&text, ", and standings follow at ");
    text_add_time(&text, introduction->morning_at, false, introduction->morning, timezone);
    buffer_add(&text, ". `/wordle help` has the rest.");
    json_t *message = message_finish(&text);
    message_add_block(message, offers());
    return message;
}
