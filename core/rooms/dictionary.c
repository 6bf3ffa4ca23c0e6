#include "core/rooms/dictionary.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "core/rooms/room_text.h"

/* The lists are sorted. Rows rather than pointers keep them read-only and free of relocations. */
static const char guesses[][WORD_LENGTH + 1] = {
#include "core/rooms/words/guesses.inc"
};

static const char answers[][WORD_LENGTH + 1] = {
#include "core/rooms/words/answers.inc"
};

static const char slurs[][WORD_LENGTH + 1] = {
#include "core/rooms/words/slurs.inc"
};

static int compare_letters(const void *one, const void *other)
{
    return memcmp(one, other, WORD_LENGTH + 1);
}

enum word_flaw dictionary_parse(const char *text, size_t length, struct word *word)
{
    *word = (struct word){0};
    struct room_text rest = {text, length};
    room_text_take_while(&rest, character_is_blank);
    struct room_text letters = room_text_take_while(&rest, room_text_is_letter);
    room_text_take_while(&rest, character_is_blank);
    if (rest.length > 0) {
        return WORD_NOT_LETTERS;
    }
    if (letters.length == 0) {
        return WORD_EMPTY;
    }
    if (letters.length != WORD_LENGTH) {
        return letters.length < WORD_LENGTH ? WORD_TOO_SHORT : WORD_TOO_LONG;
    }
    for (size_t i = 0; i < WORD_LENGTH; i++) {
        word->letters[i] = room_text_lower(letters.start[i]);
    }
    if (bsearch(word->letters, slurs, sizeof slurs / sizeof slurs[0], sizeof slurs[0],
                compare_letters) != NULL) {
        return WORD_SLUR;
    }
    return dictionary_contains(*word) ? WORD_SOUND : WORD_UNKNOWN;
}

bool dictionary_contains(struct word word)
{
    return bsearch(word.letters, guesses, dictionary_guess_count(), sizeof guesses[0],
                   compare_letters) != NULL;
}

bool dictionary_same_word(struct word one, struct word other)
{
    return compare_letters(one.letters, other.letters) == 0;
}

size_t dictionary_guess_count(void)
{
    return sizeof guesses / sizeof guesses[0];
}

struct word dictionary_guess(size_t index)
{
    assert(index < dictionary_guess_count());
    struct word word;
    memcpy(word.letters, guesses[index], sizeof word.letters);
    return word;
}

size_t dictionary_answer_count(void)
{
    return sizeof answers / sizeof answers[0];
}

struct word dictionary_answer(size_t index)
{
    assert(index < dictionary_answer_count());
    struct word word;
    memcpy(word.letters, answers[index], sizeof word.letters);
    return word;
}
