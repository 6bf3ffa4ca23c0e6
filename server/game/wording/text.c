#include "server/game/wording/text.h"

#include <inttypes.h>

#include "core/base/calendar.h"
#include "core/shares/share.h"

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

void text_add_card(struct buffer *text, const struct card *card)
{
    for (int hole = 0; hole < card->hole_count; hole++) {
        buffer_printf(text, "%s%d", hole > 0 ? " + " : "", card->scores[hole]);
    }
    if (card->hole_count > 1) {
        buffer_printf(text, " = %d", card->total);
    }
}

void text_add_to_par(struct buffer *text, const struct card *card)
{
    int over = card->total - SCORE_PAR * card->hole_count;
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

void text_add_time(struct buffer *text, int64_t instant, bool with_day, int minute,
                   const char *timezone)
{
    buffer_printf(text, "<!date^%" PRId64 "^%s|%02d:%02d %s>", instant / INSTANT_SECOND,
                  with_day ? "{date_short_pretty} at {time}" : "{time}", minute / 60, minute % 60,
                  timezone);
}

void text_add_date(struct buffer *text, int day, int today)
{
    struct calendar_date date = calendar_date(day);
    buffer_printf(text, "%d %s", date.day, calendar_month_name(date.month));
    if (date.year != calendar_date(today).year) {
        buffer_printf(text, " %d", date.year);
    }
}

void text_add_hundredths(struct buffer *text, int hundredths)
{
    buffer_printf(text, "%d.%02d", hundredths / 100, hundredths % 100);
}
