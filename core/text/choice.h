/* Values that are one of a few words. */
#pragma once

#include "core/text/reading.h"

enum {
    CHOICE_SPELLINGS_MAX = 12
};

/* A list of them ends with an empty one. */
struct choice {
    int value;
    const char *spellings[CHOICE_SPELLINGS_MAX]; /* the first is its name: offered, shown, stored */
};

/* Takes any spelling, as the parsers of typed.h do. Else it offers each name. */
struct reading choice_read(const struct choice *choices, const char *text);

/* NULL if no choice has that value. */
const char *choice_name(const struct choice *choices, int value);

/* `otherwise` if `name` is NULL, or not exactly a choice's name. */
int choice_named(const struct choice *choices, const char *name, int otherwise);
