/* Dates as files hold them. Unlike a typed day, one is never relative to today. */
#pragma once

#include <stdint.h>

#include "core/import/plain.h"

enum date_order {
    DAY_FIRST,
    MONTH_FIRST,
    YEAR_FIRST,
    DATE_ORDER_COUNT
};

enum date_form {
    DATE_NONE,
    DATE_YEARLESS,
    DATE_WHOLE,
};

struct written_date {
    enum date_form form;
    int days[DATE_ORDER_COUNT]; /* under each reading; negative if that gives no puzzle's day */
    bool has_time;              /* other than midnight */
    int64_t utc_instant;        /* 0, unless it is a time in UTC, whose day depends on the zone */
    int guesses;                /* 0, unless a spreadsheet could have made it of 1/6 to 6/6 */
};

/* From `2025-01-07T20:31Z`, `7.1.25 09:10`, `Tue, Jan 7th, 2025` and the like, as plain text. */
struct written_date written_date_read(const char *plain);

/* From a spreadsheet's count of days, 20250107, or seconds or milliseconds since 1970. */
struct written_date written_date_of_number(double number);

/* A bit for each order that puts the date within `days_out` of `day`. */
unsigned written_date_orders_near(const struct written_date *date, int day, int days_out);
