#include "core/golf/settings.h"

#include <stdio.h>
#include <string.h>

#include "core/text/nearest.h"
#include "core/text/typed.h"

enum {
    SPELLINGS_MAX = 3
};

static const struct {
    const char *spellings[SPELLINGS_MAX]; /* the name comes first */
    const char *example;
    bool shapes_round;
} SETTINGS[SETTING_COUNT] = {
    [SETTING_TIMEZONE] = {{"timezone", "zone", "tz"}, "New York", true},
    [SETTING_MORNING] = {{"morning", "mornings"}, "9am", false},
    [SETTING_HOLES] = {{"holes", "hole"}, "9", true},
    [SETTING_REPLIES] = {{"replies", "reply"}, "thread", false},
    [SETTING_WEEKENDS] = {{"weekends", "weekend"}, "off", true},
    [SETTING_EARLY] = {{"early"}, "on", false},
};

const char *replies_name(enum replies replies)
{
    static const char *const NAMES[REPLIES_COUNT] = {"channel", "thread", "reaction"};
    return NAMES[replies];
}

const char *setting_name(enum setting setting)
{
    return SETTINGS[setting].spellings[0];
}

const char *setting_example(enum setting setting)
{
    return SETTINGS[setting].example;
}

bool setting_shapes_round(enum setting setting)
{
    return SETTINGS[setting].shapes_round;
}

static enum setting find_nearer_than(const char *word, int distance)
{
    enum setting nearest = SETTING_COUNT;
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        const char *const *spellings = SETTINGS[each].spellings;
        for (size_t i = 0; i < SPELLINGS_MAX && spellings[i] != NULL; i++) {
            int apart = nearest_distance(word, spellings[i]);
            if (apart < distance) {
                distance = apart;
                nearest = each;
            }
        }
    }
    return nearest;
}

enum setting setting_named(const char *word)
{
    return find_nearer_than(word, 1);
}

enum setting setting_nearest(const char *word)
{
    return find_nearer_than(word, NEAREST_FAR);
}

static bool word_is(const struct phrase *words, size_t index, const char *word)
{
    return strcmp(phrase_word(words, index), word) == 0;
}

enum setting setting_find(const struct phrase *words, size_t first, const char **value)
{
    size_t name = first + (word_is(words, first, "time") && word_is(words, first + 1, "zone"));
    *value = phrase_rest(words, name + 1 + word_is(words, name + 1, "to"));
    return setting_named(phrase_word(words, name));
}

static struct reading read_value(enum setting setting, const char *typed, struct zones zones)
{
    switch (setting) {
    case SETTING_TIMEZONE:
        return typed_zone(typed, zones.names, zones.count);
    case SETTING_MORNING:
        return typed_morning(typed);
    case SETTING_HOLES:
        return typed_holes(typed);
    case SETTING_REPLIES:
        return typed_replies(typed);
    default:
        return typed_switch(typed);
    }
}

struct reading settings_read(struct settings *settings, enum setting setting, const char *typed,
                             struct zones zones)
{
    struct reading reading = read_value(setting, typed, zones);
    if (reading.outcome != READING_UNDERSTOOD) {
        return reading;
    }
    switch (setting) {
    case SETTING_TIMEZONE:
        settings->timezone = zones.names[reading.value];
        break;
    case SETTING_MORNING:
        settings->morning = reading.value;
        break;
    case SETTING_HOLES:
        settings->holes = reading.value;
        break;
    case SETTING_REPLIES:
        settings->replies = (enum replies)reading.value;
        break;
    case SETTING_WEEKENDS:
        settings->weekends = reading.value != 0;
        break;
    default:
        settings->early = reading.value != 0;
        break;
    }
    return reading;
}

struct setting_text settings_text(const struct settings *settings, enum setting setting)
{
    struct setting_text shown;
    const char *word = NULL;
    switch (setting) {
    case SETTING_MORNING:
        (void)snprintf(shown.text, sizeof shown.text, "%02d:%02d", settings->morning / 60,
                       settings->morning % 60);
        return shown;
    case SETTING_HOLES:
        (void)snprintf(shown.text, sizeof shown.text, "%d", settings->holes);
        return shown;
    case SETTING_TIMEZONE:
        word = settings->timezone;
        break;
    case SETTING_REPLIES:
        word = replies_name(settings->replies);
        break;
    case SETTING_WEEKENDS:
        word = settings->weekends ? "on" : "off";
        break;
    default:
        word = settings->early ? "on" : "off";
        break;
    }
    (void)snprintf(shown.text, sizeof shown.text, "%s", word);
    return shown;
}

bool settings_agree(const struct settings *left, const struct settings *right, enum setting setting)
{
    return strcmp(settings_text(left, setting).text, settings_text(right, setting).text) == 0;
}
