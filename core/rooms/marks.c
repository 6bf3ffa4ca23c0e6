#include "core/rooms/marks.h"

#include <assert.h>

static int letter_index(char letter)
{
    assert(letter >= 'a' && letter <= 'z');
    return letter - 'a';
}

struct marks marks_for(struct word guess, struct word answer)
{
    struct marks marks;
    int unmatched[ALPHABET_SIZE] = {0};
    for (int i = 0; i < WORD_LENGTH; i++) {
        if (guess.letters[i] == answer.letters[i]) {
            marks.at[i] = MARK_HIT;
        } else {
            marks.at[i] = MARK_MISS;
            unmatched[letter_index(answer.letters[i])]++;
        }
    }
    for (int i = 0; i < WORD_LENGTH; i++) {
        int *copies = &unmatched[letter_index(guess.letters[i])];
        if (marks.at[i] == MARK_MISS && *copies > 0) {
            marks.at[i] = MARK_PRESENT;
            (*copies)--;
        }
    }
    return marks;
}

struct hard_breach marks_check_hard(struct word guess, struct word previous, struct marks marks)
{
    int needed[ALPHABET_SIZE] = {0};
    int used[ALPHABET_SIZE] = {0};
    for (int i = 0; i < WORD_LENGTH; i++) {
        char letter = previous.letters[i];
        if (marks.at[i] == MARK_HIT && guess.letters[i] != letter) {
            return (struct hard_breach){HARD_HIT_MOVED, letter, .position = i + 1};
        }
        needed[letter_index(letter)] += marks.at[i] != MARK_MISS;
        used[letter_index(guess.letters[i])]++;
    }
    for (int i = 0; i < WORD_LENGTH; i++) {
        char letter = previous.letters[i];
        int count = needed[letter_index(letter)];
        if (used[letter_index(letter)] < count) {
            return (struct hard_breach){HARD_LETTER_UNUSED, letter, .count = count};
        }
    }
    return (struct hard_breach){.rule = HARD_KEPT};
}
