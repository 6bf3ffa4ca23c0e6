/* What people call the better-known time zones, besides their IANA names. */
#pragma once

#include <stddef.h>

struct place {
    const char *zone;

    /* Minutes east of UTC, used only to suggest zones to someone who typed an offset. */
    int standard_offset;
    int summer_offset;

    /* Lower-case letters, a space between names. A name that several places list is ambiguous. */
    const char *names;
};

/* In the order in which they are offered. */
extern const struct place places[];
extern const size_t place_count;
