/* Days, in the words of these commands. */
#include "server/features/league/commands.h"

#include "server/game/wording/misreading.h"
#include "server/game/wording/text.h"

static void add_day(struct buffer *text, int day, int today)
{
    buffer_printf(text, "%.3s ", calendar_weekday_name(day));
    text_add_date(text, day, today);
}

void days_add(struct buffer *text, int first, int last, int today)
{
    add_day(text, first, today);
    if (last != first) {
        buffer_add(text, " to ");
        add_day(text, last, today);
    }
}

int days_a_year_ahead(int today)
{
    return today + (calendar_date(today + 365).day == calendar_date(today).day ? 365 : 366);
}

json_t *days_misread(const struct reading *reading, const char *command)
{
    struct message message = {0};
    struct buffer text = {0};
    buffer_printf(
        &message.line, "Nothing has changed. %s",
        reading->flaw == MISREAD_DAY
            ? "Name the days, as in `tomorrow`, `next week`, `until friday` or `4-15 Jan`."
            : misreading_text(reading));
    for (size_t i = 0; i < reading->choice_count; i++) {
        buffer_printf(&message.line, i == 0 ? " Do you mean `%s`" : " or `%s`?",
                      reading->choices[i]);
        buffer_clear(&text);
        buffer_printf(&text, "%s %s", command, reading->choices[i]);
        command_add_button(&message, reading->choices[i], text.bytes);
    }
    buffer_release(&text);
    return message_finish(&message);
}
