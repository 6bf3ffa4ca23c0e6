/* What was made of a value that someone typed. */
#pragma once

#include <stddef.h>

enum {
    READING_MAX_CHOICES = 25, /* the buttons that Slack takes in one block */
    READING_CHOICE_SIZE = 48,
};

enum reading_outcome {
    READING_UNDERSTOOD, /* `value` is set, and nothing else */
    READING_AMBIGUOUS,  /* `choices` are what it could mean */
    READING_UNKNOWN,    /* `choices`, if there are any, are near misses or the valid values */
};

struct reading {
    enum reading_outcome outcome;
    int value;

    /* Why it was not understood: static plain sentences, which never quote the input. */
    const char *reason;

    /* The parser that offers a choice understands it, so each can be a button. */
    size_t choice_count;
    char choices[READING_MAX_CHOICES][READING_CHOICE_SIZE];
};

struct reading reading_understood(int value);
struct reading reading_ambiguous(const char *reason);
struct reading reading_unknown(const char *reason);

/* Adds a choice, unless it is there already or there is no room for it. */
void reading_offer(struct reading *reading, const char *choice);
