/*
 * Days and instants. A day is its puzzle number: the count of days since 2021-06-19.
 * An instant is microseconds since 1970, which holds a Slack `ts` exactly.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define INSTANT_SECOND INT64_C(1000000)
#define INSTANT_MINUTE (60 * INSTANT_SECOND)
#define INSTANT_HOUR (60 * INSTANT_MINUTE)
#define INSTANT_DAY (24 * INSTANT_HOUR)

/* What a wall clock shows. */
struct wall_time {
    int day;
    int minute; /* since midnight */
};

struct calendar_date {
    int year;
    int month; /* 1 to 12 */
    int day;   /* 1 to 31 */
};

bool wall_time_before(struct wall_time left, struct wall_time right);

bool calendar_is_weekend(int day);
int calendar_weekday(int day); /* 0 for Monday */
struct calendar_date calendar_date(int day);
int calendar_day(struct calendar_date date); /* negative if there is no such date, or no puzzle */
const char *calendar_weekday_name(int day);  /* "Monday" */
const char *calendar_month_name(int month);  /* "January", which "%.3s" makes "Jan" */

/* The month whose name begins with these three or more lower-case letters, or 0. */
int calendar_month_named(const char *word, size_t length);

struct date_text {
    char text[40];
};

struct date_text calendar_iso_date(int day); /* "2026-12-25" */

int calendar_utc_day(int64_t instant);

/* The latest date that has begun anywhere on Earth. */
int calendar_latest_day(int64_t instant);

struct ts_text {
    char text[32];
};

/* Reads Slack's "1798221600.000100". */
bool ts_parse(const char *text, size_t length, int64_t *instant);
struct ts_text ts_format(int64_t instant);
