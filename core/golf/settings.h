/* A channel's settings as values. All that is done with one follows from its row of SETTING_ROWS.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/golf/cup_terms.h"
#include "core/golf/timeline.h"
#include "core/side/games.h"
#include "core/text/choice.h"
#include "core/text/phrase.h"

/* In the order in which they are listed and exported. */
enum setting {
    SETTING_TIMEZONE,
    SETTING_MORNING,
    SETTING_HOLES,
    SETTING_REPLIES,
    SETTING_WEEKENDS,
    SETTING_EARLY,
    SETTING_LATE,
    SETTING_DROP,
    SETTING_TIES,
    SETTING_CUP,
    SETTING_MATCHES,
    SETTING_SQUADS,
    SETTING_GAMES,
    SETTING_COUNT,
};

enum replies {
    REPLIES_CHANNEL,
    REPLIES_THREAD,
    REPLIES_REACTION,
    REPLIES_BOARD,
};

/* The settings that are not part of a format: a change applies at once. */
struct options {
    int morning; /* minutes after midnight */
    enum replies replies;
    bool early;
    bool late;
    enum cup_span cup; /* as chosen: cup_terms.h says from when */
    bool matches;
    bool squads;
    struct side_names games;
};

struct settings {
    struct format format;
    struct options options;
};

enum setting_home {
    SETTING_IN_FORMAT, /* it shapes a round, so that a change may have to wait for the next */
    SETTING_IN_OPTIONS,
};

/* The time zones that Postgres knows. */
struct zones {
    const char *const *names;
    size_t count;
};

struct setting_text {
    char text[SIDE_NAMES_SIZE];
};

enum setting_type {
    SETTING_IS_FLAG,
    SETTING_IS_NUMBER, /* from `min` to `max` */
    SETTING_IS_CHOICE, /* an enum with `choices` */
    SETTING_IS_NAMES,  /* a struct side_names, stored as it is shown */
    SETTING_IS_ZONE,
};

enum {
    SETTING_SPELLINGS_MAX = 3,
    SETTING_UNITS_MAX = 4,
    SETTING_VALUES_MAX = 6,
};

struct setting_row {
    /* The first is its name. */
    const char *spellings[SETTING_SPELLINGS_MAX];
    enum setting_type type;
    size_t offset; /* in struct settings */
    int min;
    int max;
    const char *units[SETTING_UNITS_MAX + 1]; /* words that may follow a number */
    const struct choice *choices;
    int default_value;
    const char *default_text;

    /* In place of the type's way. They may use several members. A refusal's changes are dropped. */
    struct reading (*read)(struct settings *settings, const char *typed);
    struct setting_text (*show)(const struct settings *settings);

    const char *example;   /* a value other than the default, as it might be typed */
    const char *stored_as; /* its column and its field in the export, if that is not its name */
};

extern const struct setting_row SETTING_ROWS[SETTING_COUNT];
extern const struct choice TIES_CHOICES[];
extern const struct choice CUP_CHOICES[];

const char *setting_name(enum setting setting);
const char *setting_stored_name(enum setting setting);
enum setting_home setting_home(enum setting setting);

/* A new channel's. Its format has always been in force. */
struct settings settings_default(void);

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

/* Gives `settings` the value that one setting has in `from`. */
void settings_take(struct settings *settings, const struct settings *from, enum setting setting);

/* The value of a flag, a number or a choice. For names, whether there are any; for a zone, 0. */
int settings_number(const struct settings *settings, enum setting setting);
