#include "server/game/wording/text.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/calendar.h"
#include "server/slack/markup.h"

enum {
    HOLES_SUMMED_MAX = 5,
    HOLES_LATEST = 3,
};

void text_add_puzzle(struct buffer *text, int puzzle)
{
    if (puzzle >= 1000) {
        buffer_printf(text, "Wordle %d,%03d", puzzle / 1000, puzzle % 1000);
    } else {
        buffer_printf(text, "Wordle %d", puzzle);
    }
}

void text_add_count(struct buffer *text, int count, const char *noun)
{
    buffer_printf(text, "%d %s%s", count, noun, count == 1 ? "" : "s");
}

void text_add_separator(struct buffer *text, size_t index, size_t count, const char *conjunction)
{
    if (index > 0 && index + 1 == count) {
        buffer_printf(text, " %s ", conjunction);
    } else if (index > 0) {
        buffer_add(text, ", ");
    }
}

int text_checksum(const char *text)
{
    uint32_t sum = 2166136261U;
    for (const char *at = text; *at != '\0'; at++) {
        sum = (sum ^ (unsigned char)*at) * 16777619U;
    }
    return (int)(sum % INT32_MAX) + 1;
}

static void add_holes(struct buffer *text, const struct card *card, int first, const char *between)
{
    for (int hole = first; hole < card->hole_count; hole++) {
        buffer_printf(text, card->played[hole] ? "%s%d%s" : "%s(%d%s)", hole > first ? between : "",
                      card->scores[hole], card->dropped[hole] ? TEXT_STRUCK : "");
    }
}

void text_add_card(struct buffer *text, const struct card *card)
{
    if (card->hole_count > HOLES_SUMMED_MAX) {
        buffer_printf(text, "%d, ", card->net);
        text_add_to_par(text, card);
        buffer_add(text, " · latest ");
        add_holes(text, card, card->hole_count - HOLES_LATEST, ", ");
    } else {
        text_add_whole_card(text, card);
    }
}

void text_add_whole_card(struct buffer *text, const struct card *card)
{
    add_holes(text, card, 0, " + ");
    if (card->hole_count > 1) {
        buffer_printf(text, " = %d", card->net);
    }
}

void text_add_to_par(struct buffer *text, const struct card *card)
{
    int over = tally_to_par(card);
    if (over == 0) {
        buffer_add(text, "level par");
    } else {
        buffer_printf(text, "%d %s par", over > 0 ? over : -over, over > 0 ? "over" : "under");
    }
}

const char *text_score(int score)
{
    static const char *const SCORES[] = {"1", "2", "3", "4", "5", "6", "X"};
    return SCORES[score - 1];
}

void text_add_clock(struct buffer *text, int minute)
{
    int hour = minute / 60;
    buffer_printf(text, "%d:%02d %s", (hour + 11) % 12 + 1, minute % 60, hour < 12 ? "AM" : "PM");
}

/* "Los Angeles time" */
static void add_zone(struct buffer *text, const char *timezone)
{
    const char *slash = strrchr(timezone, '/');
    for (const char *at = slash != NULL ? slash + 1 : timezone; *at != '\0'; at++) {
        buffer_add_bytes(text, *at == '_' ? " " : at, 1);
    }
    buffer_add(text, slash != NULL ? " time" : "");
}

void text_add_time(struct buffer *text, int64_t instant, bool with_day, int minute,
                   const char *timezone)
{
    buffer_printf(text, "<!date^%" PRId64 "^%s|", instant / INSTANT_SECOND,
                  with_day ? "{date_short_pretty} at {time}" : "{time}");
    text_add_clock(text, minute);
    buffer_add(text, " ");
    add_zone(text, timezone);
    buffer_add(text, ">");
}

void text_add_midnight(struct buffer *text, int64_t instant, const char *timezone,
                       const char *readers)
{
    if (readers == NULL) {
        buffer_add(text, "midnight tonight, ");
        add_zone(text, timezone);
        buffer_add(text, " (");
        text_add_time(text, instant, false, 0, timezone);
        buffer_add(text, " for you)");
    } else if (strcmp(readers, timezone) == 0) {
        buffer_add(text, "midnight tonight");
    } else {
        text_add_time(text, instant, true, 0, timezone);
    }
}

void text_add_date(struct buffer *text, int day, int today)
{
    struct calendar_date date = calendar_date(day);
    buffer_printf(text, "%d %.3s", date.day, calendar_month_name(date.month));
    if (date.year != calendar_date(today).year) {
        buffer_printf(text, " %d", date.year);
    }
}

void text_add_period(struct buffer *text, struct period days, int today)
{
    buffer_add(text, days.first == days.last ? "for " : "from ");
    text_add_date(text, days.first, today);
    if (days.last == PERIOD_UNENDING) {
        buffer_add(text, " on");
    } else if (days.last != days.first) {
        buffer_add(text, " to ");
        text_add_date(text, days.last, today);
    }
}

void text_add_hundredths(struct buffer *text, int hundredths)
{
    buffer_printf(text, "%d.%02d", hundredths / 100, hundredths % 100);
}

void text_add_round_length(struct buffer *text, const struct format *format)
{
    if (format->weekly) {
        buffer_add(text, "a week's holes");
    } else {
        text_add_count(text, format->holes, "hole");
    }
}
