#include "core/caddie/word_lists.h"

#include <string.h>

/* Sorted, as the dictionary is. */
static const struct weighted_word LIKELY[] = {
#include "core/rooms/words/likely.inc"
};

static const char UNSAID[][WORD_LENGTH + 1] = {
#include "core/rooms/words/unsaid.inc"
};

enum {
    LIKELY_COUNT = sizeof LIKELY / sizeof *LIKELY,
    UNSAID_COUNT = sizeof UNSAID / sizeof *UNSAID,
};

/* Familiar words come first, so that an obscure one is suggested only if it is better. */
struct word_lists word_lists_daily(struct arena *arena)
{
    struct word *guesses = arena_new(arena, dictionary_guess_count(), sizeof *guesses);
    size_t count = LIKELY_COUNT;
    size_t likely = 0;
    size_t unsaid = 0;
    for (size_t i = 0; i < dictionary_guess_count(); i++) {
        struct word word = dictionary_guess(i);
        if (likely < LIKELY_COUNT && dictionary_same_word(word, LIKELY[likely].word)) {
            guesses[likely++] = word;
        } else if (unsaid < UNSAID_COUNT && strcmp(word.letters, UNSAID[unsaid]) == 0) {
            unsaid++;
        } else {
            guesses[count++] = word;
        }
    }
    return (struct word_lists){LIKELY, LIKELY_COUNT, guesses, count};
}

struct word_lists word_lists_rooms(struct arena *arena)
{
    struct weighted_word *answers = arena_new(arena, dictionary_answer_count(), sizeof *answers);
    for (size_t i = 0; i < dictionary_answer_count(); i++) {
        answers[i] = (struct weighted_word){dictionary_answer(i), 1};
    }
    struct word_lists lists = word_lists_daily(arena);
    lists.answers = answers;
    lists.answer_count = dictionary_answer_count();
    return lists;
}
