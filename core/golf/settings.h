/* A channel's settings as values: their names, how they are typed and how they are shown. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/text/phrase.h"
#include "core/text/reading.h"

enum setting {
    SETTING_TIMEZONE,
    SETTING_MORNING,
    SETTING_HOLES,
    SETTING_REPLIES,
    SETTING_WEEKENDS,
    SETTING_EARLY,
    SETTING_COUNT,
};

enum replies {
    REPLIES_CHANNEL,
    REPLIES_THREAD,
    REPLIES_REACTION,
    REPLIES_COUNT,
};

struct settings {
    const char *timezone;
    int morning; /* minutes after midnight */
    int holes;
    enum replies replies;
    bool weekends;
    bool early;
};

/* The time zones that Postgres knows. */
struct zones {
    const char *const *names;
    size_t count;
};

struct setting_text {
    char text[READING_CHOICE_SIZE];
};

const char *setting_name(enum setting setting);
const char *setting_example(enum setting setting); /* a value as it might be typed */

/* Whether it is part of a format, so that a change may have to wait for the next round. */
bool setting_shapes_round(enum setting setting);

/* By its name or another spelling of it; SETTING_COUNT for any other word. */
enum setting setting_named(const char *word);

/* What a mistyped name was meant to be, or SETTING_COUNT. */
enum setting setting_nearest(const char *word);

/*
 * Reads "holes 9", "time zone to Berlin" and the like from word `first` on. `value` points into
 * the phrase, and is "" if there is none.
 */
enum setting setting_find(const struct phrase *words, size_t first, const char **value);

/* Changes one setting, if `typed` is understood. Only the time zone needs `zones`. */
struct reading settings_read(struct settings *settings, enum setting setting, const char *typed,
                             struct zones zones);

/* The one spelling of the value, which settings_read() understands. */
struct setting_text settings_text(const struct settings *settings, enum setting setting);
bool settings_agree(const struct settings *left, const struct settings *right,
                    enum setting setting);

/* As stored and as shown. */
const char *replies_name(enum replies replies);
