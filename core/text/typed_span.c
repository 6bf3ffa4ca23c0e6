#include "core/text/typed_span.h"

#include <stdio.h>
#include <string.h>

#include "core/base/calendar.h"
#include "core/text/typed.h"

enum {
    SATURDAY = 5,
    WEEK = 7,
    MONTH = 30,
    COUNT_MAX = 999,
};

static bool word_is(const struct phrase *words, size_t index, const char *list)
{
    return word_is_listed(phrase_word(words, index), list);
}

static int next_month(int day)
{
    do {
        day++;
    } while (calendar_date(day).day != 1);
    return day;
}

/* What is left of this week, weekend or month; all of the next; or the days until the next. */
static bool read_calendar(const struct phrase *words, int today, struct typed_span *span)
{
    size_t at = 0;
    while (word_is(words, at, "for|all|over|the|rest|of|this")) {
        at++;
    }
    bool until = word_is(words, at, "until|till|til") && word_is(words, at + 1, "next");
    at += until;
    bool next = word_is(words, at, "next");
    at += next;
    if (at + 1 != words->count || !word_is(words, at, "week|weekend|month")) {
        return false;
    }
    bool month = word_is(words, at, "month");
    int end = month ? next_month(today) : today - calendar_weekday(today) + WEEK;
    int first = today;
    if (next && !until) {
        first = end;
        end = month ? next_month(first) : first + WEEK;
    }
    if (word_is(words, at, "weekend") && !until && first < end - WEEK + SATURDAY) {
        first = end - WEEK + SATURDAY;
    }
    *span = (struct typed_span){.first = first, .days = end - first};
    return true;
}

/* "2 weeks" at `index`, in days; or 0. */
static int read_days(const struct phrase *words, size_t index)
{
    static const struct {
        const char *name;
        int days;
    } UNITS[] = {{"day", 1}, {"week|wk", WEEK}, {"fortnight", 2 * WEEK}, {"month", MONTH}};
    int count = word_is(words, index, "a")
                    ? 1
                    : typed_count(phrase_word(words, index), (const char *const[]){NULL});
    for (size_t i = 0; i < sizeof UNITS / sizeof *UNITS; i++) {
        if (count > 0 && count <= COUNT_MAX &&
            word_is_form_of(phrase_word(words, index + 1), UNITS[i].name)) {
            return count * UNITS[i].days;
        }
    }
    return 0;
}

bool typed_span_read(const char *text, int today, struct typed_span *span)
{
    struct phrase words;
    if (!phrase_split(&words, text, strlen(text)) || read_calendar(&words, today, span)) {
        return words.count > 0;
    }
    size_t at = 0;
    while (at < words.count && read_days(&words, at) == 0) {
        at++;
    }
    *span = (struct typed_span){.first = today, .days = read_days(&words, at)};
    size_t lead = at;
    while (lead > 0 && word_is(&words, lead - 1, "for|the|next")) {
        lead--;
    }
    if (lead == 0 && word_is(&words, at + 2, "from|starting")) {
        (void)snprintf(span->start, sizeof span->start, "%s", phrase_rest(&words, at + 3));
        return span->start[0] != '\0';
    }
    if (lead > 0 && word_is(&words, lead, "for")) {
        const char *start = phrase_rest(&words, word_is(&words, 0, "from|starting"));
        (void)snprintf(span->start, sizeof span->start, "%.*s",
                       (int)(phrase_rest(&words, lead) - start), start);
    }
    return at + 2 == words.count && (lead == 0 || span->start[0] != '\0');
}
