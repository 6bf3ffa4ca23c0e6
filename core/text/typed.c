/* The values that are one of a few words. Times and zones have files of their own. */
#include "core/text/typed.h"

#include "core/golf/leaders.h"
#include "core/golf/settings.h"
#include "core/golf/timeline.h"
#include "core/text/phrase.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SPELLINGS = 12
};

/* The first spelling is the one offered. A list of meanings ends with an empty one. */
struct meaning {
    int value;
    const char *spellings[MOST_SPELLINGS];
};

static const struct meaning switch_meanings[] = {
    {1, {"on", "yes", "y", "yep", "yeah", "true", "1", "enable", "enabled"}},
    {0, {"off", "no", "n", "nope", "false", "0", "disable", "disabled", "never", "none", "stop"}},
    {0},
};

static const struct meaning replies_meanings[] = {
    {REPLIES_CHANNEL, {"channel", "channels", "in channel", "in the channel"}},
    {REPLIES_THREAD,
     {"thread", "threads", "threaded", "in thread", "in threads", "in a thread", "in the thread"}},
    {REPLIES_REACTION, {"reaction", "reactions", "react", "emoji", "emojis"}},
    {0},
};

static const struct meaning period_meanings[] = {
    {LEADERS_WEEK, {"week", "weekly", "this week"}},
    {LEADERS_MONTH, {"month", "monthly", "this month"}},
    {LEADERS_YEAR, {"year", "yearly", "this year"}},
    {LEADERS_ALL, {"all", "all time", "all-time", "alltime", "ever", "overall"}},
    {0},
};

static struct reading read_meaning(const char *text, const struct meaning *meanings,
                                   const char *reason)
{
    struct phrase phrase;
    const char *typed = phrase_split(&phrase, text, strlen(text)) ? phrase_rest(&phrase, 0) : "";
    struct reading refusal = reading_unknown(reason);
    for (const struct meaning *meaning = meanings; meaning->spellings[0] != NULL; meaning++) {
        for (size_t i = 0; i < MOST_SPELLINGS && meaning->spellings[i] != NULL; i++) {
            if (strcmp(typed, meaning->spellings[i]) == 0) {
                return reading_understood(meaning->value);
            }
        }
        reading_offer(&refusal, meaning->spellings[0]);
    }
    return refusal;
}

struct reading typed_switch(const char *text)
{
    return read_meaning(text, switch_meanings, "That setting is either on or off.");
}

struct reading typed_replies(const char *text)
{
    return read_meaning(text, replies_meanings,
                        "A reply goes in the channel, in a thread, or is a reaction.");
}

struct reading typed_period(const char *text)
{
    return read_meaning(text, period_meanings,
                        "Leaders are kept for this week, this month, this year and all time.");
}

/* 0 for anything but a count that a round may have. */
static int read_hole_count(const char *word)
{
    static const char *const numbers[ROUND_HOLES_MAX] = {
        "one",      "two",      "three",   "four",    "five",      "six",
        "seven",    "eight",    "nine",    "ten",     "eleven",    "twelve",
        "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    };
    for (int i = 0; i < ROUND_HOLES_MAX; i++) {
        if (strcmp(word, numbers[i]) == 0) {
            return i + 1;
        }
    }
    size_t digits = strspn(word, "0123456789");
    int count = digits <= 2 && word[digits] == '\0' ? (int)strtol(word, NULL, 10) : 0;
    return count <= ROUND_HOLES_MAX ? count : 0;
}

static bool is_hole_unit(const char *text)
{
    static const char *const units[] = {"", "hole", "holes", "day", "days"};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        if (strcmp(text, units[i]) == 0) {
            return true;
        }
    }
    return false;
}

struct reading typed_holes(const char *text)
{
    struct phrase phrase;
    if (phrase_split(&phrase, text, strlen(text)) && is_hole_unit(phrase_rest(&phrase, 1))) {
        int count = read_hole_count(phrase_word(&phrase, 0));
        if (count > 0) {
            return reading_understood(count);
        }
    }
    return reading_unknown("A round has a whole number of holes, from 1 to 18.");
}
