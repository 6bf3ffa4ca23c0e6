#include "server/game/wording/misreading.h"

static const char *const TEXTS[MISREAD_COUNT] = {
    [MISREAD_NOTHING] = "",
    [MISREAD_VALUE] = "That is not one of the choices.",
    [MISREAD_SWITCH] = "That setting is either on or off.",
    [MISREAD_DAY] = "Give a day such as yesterday, friday, 26 Jan or 2027-01-26.",
    [MISREAD_DAY_NOT_IN_CALENDAR] = "Wordle's calendar has no such date.",
    [MISREAD_DAY_OF_WEEK] = "That date falls on another day of the week.",
    [MISREAD_DAYS_BACKWARDS] = "Those days end before they begin.",
    [MISREAD_DAY_TWO_WAYS] = "That can be read in two ways.",
    [MISREAD_TIME] = "Give just a time of day, such as 8am, 8:30pm or 20:30.",
    [MISREAD_TIME_AM_OR_PM] = "That could be before or after noon.",
    [MISREAD_TIME_MINUTES] = "Minutes run from 00 to 59.",
    [MISREAD_TIME_HOURS] = "Hours run from 0 to 23.",
    [MISREAD_TIME_HOURS_OF_DIAL] = "With am or pm, hours run from 1 to 12.",
    [MISREAD_ZONE] = ("No time zone has that name. Name a large city that shares your clock, or a "
                      "zone such as Europe/Berlin."),
    [MISREAD_ZONE_SEVERAL] = "That name is used for more than one time zone.",
    [MISREAD_ZONE_OFFSET] = ("An offset from UTC does not say when your clocks change for daylight "
                             "saving. Name a city that shares your clock."),
    [MISREAD_LEADERS_PERIOD] =
        "Leaders are kept for this week, this month, this year and all time.",
    [MISREAD_PERIOD] =
        "Name a day, a run of days such as 3-7 Jan, a month, round 12, or from 3 Jan.",
    [MISREAD_ROUND] = "This channel has no round of that number.",
};

const char *misreading_text(const struct reading *reading)
{
    return TEXTS[reading->flaw];
}
