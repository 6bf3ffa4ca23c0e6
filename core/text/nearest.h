/* What a mistyped word was probably meant to be. Bytes are compared as they are: fold case first.
 */
#pragma once

#include <stddef.h>

enum {
    NEAREST_MAX_LENGTH = 63, /* longer words are near nothing */
    NEAREST_FAR = 4,
};

/*
 * The letters added, dropped, changed or swapped with a neighbour that turn `typed` into `name`,
 * or NEAREST_FAR if that is too many for a slip: over 1 when the longer word has up to 4 letters,
 * 2 up to 8, and 3 beyond. Failing that, three or more letters that begin `name` are at distance 3.
 */
int nearest_distance(const char *typed, const char *name);

/* The nearest of `names`, the first if several are as near, or NULL if all are far. */
const char *nearest_word(const char *typed, const char *const *names, size_t count);
