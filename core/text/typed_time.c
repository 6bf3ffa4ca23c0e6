#include "core/text/phrase.h"
#include "core/text/typed.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum {
    NOON = 12,
    HOURS_PER_DAY = 24,
    MINUTES_PER_HOUR = 60,
    EARLIEST_MORNING_HOUR = 4,
};

enum dial {
    DIAL_UNSTATED,
    DIAL_AM,
    DIAL_PM,
    DIAL_24_HOURS,
};

struct written_time {
    int hour;
    int minute;
    size_t hour_digits;
    bool has_minutes;
    enum dial dial;
};

static const struct {
    const char *name;
    int hour;
} named_times[] = {
    {"noon", NOON}, {"midday", NOON}, {"12 noon", NOON}, {"midnight", 0}, {"12 midnight", 0},
};

static const struct {
    const char *text;
    enum dial dial;
} endings[] = {
    {"", DIAL_UNSTATED},
    {"o'clock", DIAL_UNSTATED},
    {"oclock", DIAL_UNSTATED},
    {"a", DIAL_AM},
    {"am", DIAL_AM},
    {"a.m", DIAL_AM},
    {"a m", DIAL_AM},
    {"in the morning", DIAL_AM},
    {"p", DIAL_PM},
    {"pm", DIAL_PM},
    {"p.m", DIAL_PM},
    {"p m", DIAL_PM},
    {"in the afternoon", DIAL_PM},
    {"in the evening", DIAL_PM},
    {"h", DIAL_24_HOURS},
    {"hrs", DIAL_24_HOURS},
    {"uhr", DIAL_24_HOURS},
};

static bool skip(const char **at, const char *prefix)
{
    size_t length = strlen(prefix);
    if (strncmp(*at, prefix, length) != 0) {
        return false;
    }
    *at += length;
    return true;
}

static size_t count_digits(const char *at)
{
    return strspn(at, "0123456789");
}

static int take_number(const char **at, size_t digits)
{
    int number = 0;
    while (digits-- > 0) {
        number = number * 10 + (*(*at)++ - '0');
    }
    return number;
}

/* Skips what stands between hour and minutes, if two digits of minutes follow it. */
static bool skip_separator(const char **at, struct written_time *time)
{
    static const char *const separators[] = {"", ":", ".", ",", " ", "h", " h "};
    for (size_t i = 0; i < sizeof separators / sizeof *separators; i++) {
        const char *minutes = *at;
        if (skip(&minutes, separators[i]) && count_digits(minutes) == 2) {
            time->dial = strchr(separators[i], 'h') != NULL ? DIAL_24_HOURS : DIAL_UNSTATED;
            *at = minutes;
            return true;
        }
    }
    return false;
}

static bool scan_time(const char *at, struct written_time *time)
{
    size_t digits = count_digits(at);
    if (digits < 1 || digits > 4) {
        return false;
    }
    time->hour_digits = digits > 2 ? digits - 2 : digits;
    time->hour = take_number(&at, time->hour_digits);
    time->has_minutes = skip_separator(&at, time);
    if (time->has_minutes) {
        time->minute = take_number(&at, 2);
        skip(&at, ":00");
    }
    skip(&at, " ");
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        if (strcmp(at, endings[i].text) == 0) {
            time->dial = endings[i].dial != DIAL_UNSTATED ? endings[i].dial : time->dial;
            return true;
        }
    }
    return false;
}

static bool half_of_day_in_doubt(const struct written_time *time, bool morning)
{
    if (time->dial != DIAL_UNSTATED || time->hour < 1 || time->hour > NOON) {
        return false;
    }
    if (!time->has_minutes) {
        return time->hour_digits == 1 || time->hour >= 10;
    }
    return time->hour_digits == 1 && !(morning && time->hour >= EARLIEST_MORNING_HOUR);
}

static struct reading ask_half_of_day(const struct written_time *time)
{
    static const char *const halves[] = {"am", "pm"};
    struct reading reading = reading_ambiguous(MISREAD_TIME_AM_OR_PM);
    for (size_t i = 0; i < sizeof halves / sizeof *halves; i++) {
        char choice[READING_CHOICE_SIZE];
        snprintf(choice, sizeof choice, "%d:%02d%s", time->hour, time->minute, halves[i]);
        reading_offer(&reading, choice);
    }
    return reading;
}

static struct reading interpret(const struct written_time *time, bool morning)
{
    int hour = time->hour;
    if (time->minute >= MINUTES_PER_HOUR) {
        return reading_unknown(MISREAD_TIME_MINUTES);
    }
    if (hour * MINUTES_PER_HOUR + time->minute > HOURS_PER_DAY * MINUTES_PER_HOUR) {
        return reading_unknown(MISREAD_TIME_HOURS);
    }
    if ((time->dial == DIAL_AM && hour > NOON) ||
        (time->dial == DIAL_PM && hour % HOURS_PER_DAY == 0)) {
        return reading_unknown(MISREAD_TIME_HOURS_OF_DIAL);
    }
    if (half_of_day_in_doubt(time, morning)) {
        return ask_half_of_day(time);
    }
    if (time->dial == DIAL_AM || time->dial == DIAL_PM) {
        hour = hour % NOON + (time->dial == DIAL_PM ? NOON : 0);
    }
    return reading_understood(hour % HOURS_PER_DAY * MINUTES_PER_HOUR + time->minute);
}

static struct reading read_time(const char *text, bool morning)
{
    struct phrase phrase;
    const char *at = phrase_split(&phrase, text, strlen(text)) ? phrase_rest(&phrase, 0) : "";
    skip(&at, "at ");
    for (size_t i = 0; i < sizeof named_times / sizeof *named_times; i++) {
        if (strcmp(at, named_times[i].name) == 0) {
            return reading_understood(named_times[i].hour * MINUTES_PER_HOUR);
        }
    }
    struct written_time time = {0};
    if (!scan_time(at, &time)) {
        return reading_unknown(MISREAD_TIME);
    }
    return interpret(&time, morning);
}

struct reading typed_time(const char *text)
{
    return read_time(text, false);
}

struct reading typed_morning(const char *text)
{
    return read_time(text, true);
}
