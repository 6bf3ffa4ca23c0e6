/* What was made of a value that someone typed. */
#pragma once

#include <stddef.h>

enum {
    READING_MAX_CHOICES = 25, /* the buttons that Slack takes in one block */
    READING_CHOICE_SIZE = 48,
};

enum reading_outcome {
    READING_UNDERSTOOD, /* `value` is set, and nothing else */
    READING_AMBIGUOUS,  /* `choices` are what it could mean */
    READING_UNKNOWN,    /* `choices`, if there are any, are near misses or the valid values */
};

/* Why it was not understood. */
enum misreading {
    MISREAD_NOTHING,
    MISREAD_VALUE, /* none of those that its caller takes, which alone can say more */
    MISREAD_SWITCH,
    MISREAD_DAY,
    MISREAD_DAY_NOT_IN_CALENDAR,
    MISREAD_DAY_OF_WEEK,
    MISREAD_DAYS_BACKWARDS,
    MISREAD_DAY_TWO_WAYS,
    MISREAD_TIME,
    MISREAD_TIME_AM_OR_PM,
    MISREAD_TIME_MINUTES,
    MISREAD_TIME_HOURS,
    MISREAD_TIME_HOURS_OF_DIAL,
    MISREAD_ZONE,
    MISREAD_ZONE_SEVERAL,
    MISREAD_ZONE_OFFSET,
    MISREAD_LEADERS_PERIOD,
    MISREAD_PERIOD,
    MISREAD_ROUND,
    MISREAD_COUNT,
};

struct reading {
    enum reading_outcome outcome;
    int value;
    enum misreading flaw;

    /* The parser that offers a choice understands it, so each can be a button. */
    size_t choice_count;
    char choices[READING_MAX_CHOICES][READING_CHOICE_SIZE];
};

struct reading reading_understood(int value);
struct reading reading_ambiguous(enum misreading flaw);
struct reading reading_unknown(enum misreading flaw);

/* Adds a choice, unless it is there already or there is no room for it. */
void reading_offer(struct reading *reading, const char *choice);
