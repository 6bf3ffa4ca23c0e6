/*
 * Values as people type them. Each parser takes any terminated text, usually phrase_rest(), and
 * overlooks what phrase_split() does: letter case, spacing, quotes and formatting marks.
 */
#pragma once

#include "core/text/reading.h"

#include <stddef.h>

/* 1 for on, yes, true and the like; 0 for their opposites. */
struct reading typed_switch(const char *text);

/* 0 to 99, from `9`, `nine` or `9 holes`; else -1. `units` ends with NULL. */
int typed_count(const char *text, const char *const *units);

enum {
    NUMBER_WORD_MAX = 18
};

/* "nine" for 9, from 0 to NUMBER_WORD_MAX. */
const char *number_word(int number);

/*
 * Minutes after midnight, from `8am`, `8:30 PM`, `20.30`, `0830`, `8h30`, `noon` and the like.
 * Without am or pm the clock has 24 hours, so `10:30` is in the morning. Two forms are ambiguous:
 * a bare hour from `1` to `12`, and `1:00` to `9:59` with no zero in front.
 */
struct reading typed_time(const char *text);

/* The same for a time expected in the morning, where `4:00` to `9:59` are not in doubt. */
struct reading typed_morning(const char *text);

/*
 * An index into `zones`, the names that Postgres knows, from `europe/berlin`, `New York`, `PST`,
 * `Pacific`, `Bangalore` and the like. The name there is always `UTC` or an Area/City; other
 * entries (`EST`, `Etc/GMT+2`, `posix/...`) may be in the list and are never chosen or offered.
 * Names with several meanings (`IST`, `CST`, `Portland`) are ambiguous, and so are offsets
 * (`UTC+2`), which leave daylight saving open. An unknown name comes with the nearest ones.
 */
struct reading typed_zone(const char *text, const char *const *zones, size_t count);
