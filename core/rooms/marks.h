/* Marks a guess and checks hard mode. Every word must be five lower-case letters. */
#pragma once

#include "core/rooms/dictionary.h"

/* In rising order of what a player has learnt about a letter. */
enum mark {
    MARK_UNTRIED, /* never in a row: a letter of the alphabet that has not been guessed */
    MARK_MISS,
    MARK_PRESENT,
    MARK_HIT,
};

struct marks {
    enum mark at[WORD_LENGTH];
};

enum hard_rule {
    HARD_KEPT,
    HARD_HIT_MOVED,     /* "letter `position` must be `letter`" */
    HARD_LETTER_UNUSED, /* "the guess must hold `letter` at least `count` times" */
};

struct hard_breach {
    enum hard_rule rule;
    char letter;  /* lower case */
    int position; /* from 1, for HARD_HIT_MOVED */
    int count;    /* for HARD_LETTER_UNUSED */
};

struct marks marks_for(struct word guess, struct word answer);

/*
 * Checks `guess` against the previous row. Reports the leftmost moved hit, or else the leftmost
 * letter used too seldom. It tells the player nothing that the row did not.
 */
struct hard_breach marks_check_hard(struct word guess, struct word previous, struct marks marks);
