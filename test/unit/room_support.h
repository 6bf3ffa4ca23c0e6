/* What the tests of words and rooms share. */
#pragma once

#include <string.h>

#include "core/rooms/dictionary.h"
#include "test/unit/support.h"

static inline struct word word_of(const char *letters)
{
    struct word word;
    assert_int_equal(strlen(letters), WORD_LENGTH);
    memcpy(word.letters, letters, sizeof word.letters);
    return word;
}

static inline struct word random_answer(uint64_t *seed)
{
    return dictionary_answer((size_t)seeded_below(seed, (int)dictionary_answer_count()));
}
