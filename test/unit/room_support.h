/* What the tests of words and rooms share. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "core/rooms/dictionary.h"

static inline struct word word_of(const char *letters)
{
    struct word word;
    assert_int_equal(strlen(letters), WORD_LENGTH);
    memcpy(word.letters, letters, sizeof word.letters);
    return word;
}

/* A seeded generator, so that a failing run can be repeated. */
static inline int random_below(uint64_t *seed, int bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((*seed >> 33U) % (uint64_t)bound);
}

static inline struct word random_answer(uint64_t *seed)
{
    return dictionary_answer((size_t)random_below(seed, (int)dictionary_answer_count()));
}
