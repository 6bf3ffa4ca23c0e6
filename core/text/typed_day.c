#include "core/text/typed_day.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/calendar.h"
#include "core/text/phrase.h"
#include "core/text/typed_span.h"

enum {
    NONE = -1,
    NUMBERS_MAX = 3,
    NUMBER_DIGITS_MAX = 4,
    SHORTEST_NAME = 3,
    AGAINST_LEANING_DAYS = 31,
    CENTURY = 2000,
};

static const char DIGITS[] = "0123456789";
static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyz";

/* Each list of names ends with NULL. */
static const char *const WEEKDAYS[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday",    NULL};
static const char *const NEAR_DAYS[] = {"yesterday", "today", "tomorrow", NULL};
static const char *const SHIFTS[] = {"last", "this", "next", NULL};
static const char *const FILLERS[] = {"on", "the", "of", "st", "nd", "rd", "th", NULL};

enum shift {
    SHIFT_LAST,
    SHIFT_THIS,
    SHIFT_NEXT,
};

/* The first four count from 0, in the year or the lists above, or are NONE. */
struct written_day {
    int month;
    int weekday;
    int near_day;
    int shift;
    int numbers[NUMBERS_MAX];
    size_t number_count;
    bool dashed;
};

/* One way to read a text. What has two readings gives the other with `second`. */
struct viewpoint {
    int today;
    int from; /* the day to lean away from */
    enum day_leaning leaning;
    bool second;
};

static int find_name(const char *const *names, const char *word, size_t length)
{
    for (int i = 0; names[i] != NULL; i++) {
        if (strncmp(names[i], word, length) == 0 &&
            (length >= SHORTEST_NAME || names[i][length] == '\0')) {
            return i;
        }
    }
    return NONE;
}

static bool take_name(int *slot, const char *const *names, const char *word, size_t length)
{
    if (*slot != NONE) {
        return false;
    }
    *slot = find_name(names, word, length);
    return *slot != NONE;
}

static bool take_word(struct written_day *day, const char *word, size_t length)
{
    int month = calendar_month_named(word, length);
    if (month > 0 && day->month == NONE) {
        day->month = month - 1;
        return true;
    }
    return find_name(FILLERS, word, length) != NONE ||
           take_name(&day->weekday, WEEKDAYS, word, length) ||
           take_name(&day->near_day, NEAR_DAYS, word, length) ||
           take_name(&day->shift, SHIFTS, word, length);
}

static bool has_a_days_shape(const struct written_day *day)
{
    if (day->number_count == 0) {
        return day->month == NONE && (day->weekday == NONE) != (day->near_day == NONE) &&
               (day->shift == NONE || day->weekday != NONE);
    }
    if (day->near_day != NONE || day->shift != NONE) {
        return false;
    }
    /* `24-26` is a run of days, and so is `24-26 Dec`. */
    if (day->month == NONE) {
        return day->number_count != 2 || !day->dashed;
    }
    return day->number_count == 1 ||
           (day->number_count == 2 && (day->numbers[0] > CENTURY || day->numbers[1] > CENTURY));
}

/* `end` is never inside a word or a number. */
static bool scan(const char *at, const char *end, struct written_day *day)
{
    *day = (struct written_day){.month = NONE, .weekday = NONE, .near_day = NONE, .shift = NONE};
    while (at < end) {
        size_t digits = strspn(at, DIGITS);
        size_t letters = strspn(at, LETTERS);
        if (digits > 0 && digits <= NUMBER_DIGITS_MAX && day->number_count < NUMBERS_MAX) {
            day->numbers[day->number_count++] = (int)strtol(at, NULL, 10);
        } else if (letters > 0 ? !take_word(day, at, letters) : strchr(" ,./-", *at) == NULL) {
            return false;
        }
        day->dashed |= *at == '-';
        at += digits + letters > 0 ? digits + letters : 1;
    }
    return has_a_days_shape(day);
}

/* Parts that were left out are NONE. */
static struct calendar_date date_of(const struct written_day *day, bool month_first)
{
    const int *numbers = day->numbers;
    size_t count = day->number_count;
    struct calendar_date date = {NONE, day->month != NONE ? day->month + 1 : NONE, numbers[0]};
    if (count > 1 && numbers[0] > CENTURY) {
        date = (struct calendar_date){numbers[0], count == 3 ? numbers[1] : date.month,
                                      numbers[count - 1]};
        date.day = date.month != NONE ? date.day : 0;
    } else if (count > 1 && day->month != NONE) {
        date.year = numbers[1];
    } else if (count > 1) {
        date.month = numbers[!month_first];
        date.day = numbers[month_first];
        if (count == 3) {
            date.year = numbers[2] < 100 ? CENTURY + numbers[2] : numbers[2];
        }
    }
    return date;
}

/* The first day that fits, going with the leaning. Negative if there is none. */
static int find_date(struct calendar_date date, struct viewpoint view)
{
    if (date.year != NONE) {
        return calendar_day(date);
    }
    int step = view.leaning == DAY_FUTURE ? 1 : -1;
    int day = view.from - (date.month != NONE ? step * AGAINST_LEANING_DAYS : 0);
    for (int tried = 0; tried <= 365 && day >= 0; tried++, day += step) {
        struct calendar_date each = calendar_date(day);
        if (each.day == date.day && (date.month == NONE || each.month == date.month)) {
            return day;
        }
    }
    return NONE;
}

static int next_weekday(int from, int weekday)
{
    return from + (weekday - calendar_weekday(from) + 7) % 7;
}

static int find_weekday(const struct written_day *day, struct viewpoint view)
{
    switch (day->shift) {
    case SHIFT_LAST:
        return next_weekday(view.today - 7, day->weekday);
    case SHIFT_NEXT:
        /* The coming one, or next week's. */
        return next_weekday(view.second ? next_weekday(view.today + 1, 0) : view.today + 1,
                            day->weekday);
    default:
        return next_weekday(view.from - (view.leaning == DAY_PAST ? 6 : 0), day->weekday);
    }
}

/* A bare day of the month takes the rest from `other`, the other end of its run. */
static struct reading resolve(const struct written_day *day, const struct written_day *other,
                              struct viewpoint view)
{
    int found = view.today + day->near_day - 1;
    if (day->number_count > 0) {
        struct calendar_date date = date_of(day, view.second);
        if (date.month == NONE && other->number_count > 0) {
            struct calendar_date lender = date_of(other, view.second);
            date = (struct calendar_date){lender.year, lender.month, date.day};
        }
        found = find_date(date, view);
    } else if (day->weekday != NONE) {
        found = find_weekday(day, view);
    }
    if (found < 0) {
        return reading_unknown(MISREAD_DAY_NOT_IN_CALENDAR);
    }
    return day->weekday == NONE || day->weekday == calendar_weekday(found)
               ? reading_understood(found)
               : reading_unknown(MISREAD_DAY_OF_WEEK);
}

struct day_run {
    struct reading first;
    int last;
};

static struct day_run resolve_run(const struct written_day *ends, bool single,
                                  struct viewpoint view)
{
    struct day_run run = {.first = resolve(&ends[0], &ends[!single], view)};
    run.last = run.first.value;
    if (single || run.first.outcome != READING_UNDERSTOOD) {
        return run;
    }
    view.from = run.first.value;
    view.leaning = DAY_FUTURE;
    struct reading last = resolve(&ends[1], &ends[0], view);
    run.last = last.value;
    if (last.outcome != READING_UNDERSTOOD) {
        run.first = last;
    } else if (run.last < run.first.value) {
        run.first = reading_unknown(MISREAD_DAYS_BACKWARDS);
    }
    return run;
}

static void offer(struct reading *reading, struct day_run run)
{
    char choice[READING_CHOICE_SIZE];
    struct calendar_date first = calendar_date(run.first.value);
    struct calendar_date last = calendar_date(run.last);
    int length = snprintf(choice, sizeof choice, "%d %.3s %d", first.day,
                          calendar_month_name(first.month), first.year);
    if (run.last != run.first.value) {
        (void)snprintf(choice + length, sizeof choice - (size_t)length, " to %d %.3s %d", last.day,
                       calendar_month_name(last.month), last.year);
    }
    reading_offer(reading, choice);
}

static struct day_run interpret(const struct written_day *ends, bool single, struct viewpoint view)
{
    struct day_run one = resolve_run(ends, single, view);
    view.second = true;
    struct day_run other = resolve_run(ends, single, view);
    if (other.first.outcome != READING_UNDERSTOOD) {
        return one;
    }
    if (one.first.outcome != READING_UNDERSTOOD ||
        (one.first.value == other.first.value && one.last == other.last)) {
        return other;
    }
    struct day_run doubt = {.first = reading_ambiguous(MISREAD_DAY_TWO_WAYS)};
    offer(&doubt.first, one);
    offer(&doubt.first, other);
    return doubt;
}

static bool scan_run(const char *text, struct written_day *ends)
{
    static const char *const JOINTS[] = {" to ", " until ", " till ", " through ", " thru ", "-"};
    const char *end = text + strlen(text);
    for (size_t i = 0; i < sizeof JOINTS / sizeof *JOINTS; i++) {
        for (const char *at = strstr(text, JOINTS[i]); at != NULL; at = strstr(at + 1, JOINTS[i])) {
            if (scan(text, at, &ends[0]) && scan(at + strlen(JOINTS[i]), end, &ends[1])) {
                return true;
            }
        }
    }
    return false;
}

static bool scan_until(const struct phrase *phrase, enum day_leaning leaning,
                       struct written_day *ends)
{
    static const char TODAY[] = "today";
    const char *end = phrase_rest(phrase, 1);
    return leaning == DAY_FUTURE &&
           word_is_listed(phrase_word(phrase, 0), "until|till|til|through|thru|to") &&
           scan(TODAY, TODAY + strlen(TODAY), &ends[0]) && scan(end, end + strlen(end), &ends[1]);
}

static struct day_run read_run(const char *text, int today, enum day_leaning leaning,
                               bool may_be_run)
{
    struct phrase phrase;
    const char *at = "";
    if (phrase_split(&phrase, text, strlen(text))) {
        at = phrase_rest(&phrase, may_be_run && strcmp(phrase_word(&phrase, 0), "from") == 0);
    }
    struct written_day ends[2];
    bool single = scan(at, at + strlen(at), &ends[0]);
    if (!single && !(may_be_run && (scan_run(at, ends) || scan_until(&phrase, leaning, ends)))) {
        return (struct day_run){.first = reading_unknown(MISREAD_DAY)};
    }
    return interpret(ends, single, (struct viewpoint){today, today, leaning, false});
}

struct reading typed_day(const char *text, int today, enum day_leaning leaning)
{
    return read_run(text, today, leaning, false).first;
}

static struct day_run read_length(const struct typed_span *span, int today)
{
    struct day_run run = {.first = reading_understood(span->first), .last = span->first};
    if (span->start[0] != '\0') {
        run = read_run(span->start, today, DAY_FUTURE, false);
    }
    struct reading doubt = run.first;
    run.last += span->days - 1;
    run.first.choice_count = 0;
    for (size_t i = 0; i < doubt.choice_count; i++) {
        struct day_run choice = read_run(doubt.choices[i], today, DAY_FUTURE, false);
        choice.last += span->days - 1;
        offer(&run.first, choice);
    }
    return run;
}

struct reading typed_days(const char *text, int today, enum day_leaning leaning, int *last)
{
    struct typed_span span;
    struct day_run run = leaning == DAY_FUTURE && typed_span_read(text, today, &span)
                             ? read_length(&span, today)
                             : read_run(text, today, leaning, true);
    *last = run.last;
    return run.first;
}

bool typed_days_have_shape(const char *text)
{
    return typed_days(text, 0, DAY_FUTURE, &(int){0}).flaw != MISREAD_DAY;
}
