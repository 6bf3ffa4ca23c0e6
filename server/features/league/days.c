#include "server/features/league/days.h"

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

json_t *days_misread(const struct reading *reading, const char *action, const char *lead)
{
    struct message message = {0};
    struct buffer id = {0};
    struct buffer value = {0};
    buffer_printf(&message.line, "Nothing has changed. %s", misreading_text(reading));
    for (size_t i = 0; i < reading->choice_count; i++) {
        buffer_printf(&message.line, i == 0 ? " Do you mean `%s`" : " or `%s`?",
                      reading->choices[i]);
        buffer_clear(&id);
        buffer_clear(&value);
        buffer_printf(&id, "%s:%zu", action, i);
        buffer_printf(&value, "%s%s", lead, reading->choices[i]);
        message_add_button(&message, block_button(reading->choices[i], id.bytes, value.bytes));
    }
    buffer_release(&id);
    buffer_release(&value);
    return message_finish(&message);
}
