/* Switches and counts. Times and zones have files of their own. */
#include "core/text/typed.h"

#include "core/text/choice.h"
#include "core/text/phrase.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static const char *const NUMBER_WORDS[NUMBER_WORD_MAX + 1] = {
    "zero",     "one",     "two",     "three",     "four",     "five",   "six",
    "seven",    "eight",   "nine",    "ten",       "eleven",   "twelve", "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
};

struct reading typed_switch(const char *text)
{
    static const struct choice SWITCH[] = {
        {1, {"on", "yes", "y", "yep", "yeah", "true", "1", "enable", "enabled"}},
        {0,
         {"off", "no", "n", "nope", "false", "0", "disable", "disabled", "never", "none", "stop"}},
        {0},
    };
    struct reading reading = choice_read(SWITCH, text);
    reading.flaw = reading.outcome == READING_UNDERSTOOD ? MISREAD_NOTHING : MISREAD_SWITCH;
    return reading;
}

const char *number_word(int number)
{
    return NUMBER_WORDS[number];
}

static int read_number(const char *word)
{
    for (int i = 0; i <= NUMBER_WORD_MAX; i++) {
        if (strcmp(word, NUMBER_WORDS[i]) == 0) {
            return i;
        }
    }
    size_t digits = strspn(word, "0123456789");
    return digits >= 1 && digits <= 6 && word[digits] == '\0' ? (int)strtol(word, NULL, 10) : -1;
}

int typed_count(const char *text, const char *const *units)
{
    struct phrase phrase;
    if (!phrase_split(&phrase, text, strlen(text))) {
        return -1;
    }
    const char *unit = phrase_rest(&phrase, 1);
    bool fits = unit[0] == '\0';
    for (; !fits && *units != NULL; units++) {
        fits = strcmp(unit, *units) == 0;
    }
    return fits ? read_number(phrase_word(&phrase, 0)) : -1;
}
