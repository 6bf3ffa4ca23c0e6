#include "core/golf/settings.h"

#include <stdio.h>
#include <string.h>

#include "core/text/nearest.h"
#include "core/text/typed.h"

const char *setting_name(enum setting setting)
{
    return SETTING_ROWS[setting].spellings[0];
}

const char *setting_stored_name(enum setting setting)
{
    const char *name = SETTING_ROWS[setting].stored_as;
    return name != NULL ? name : setting_name(setting);
}

enum setting_home setting_home(enum setting setting)
{
    return SETTING_ROWS[setting].offset < offsetof(struct settings, options) ? SETTING_IN_FORMAT
                                                                             : SETTING_IN_OPTIONS;
}

/* A zone or names are `text`, and any other value `number`. */
struct value {
    int number;
    const char *text;
};

static struct value get(const struct settings *settings, const struct setting_row *row)
{
    const void *member = (const char *)settings + row->offset;
    switch (row->type) {
    case SETTING_IS_FLAG:
        return (struct value){.number = *(const bool *)member};
    case SETTING_IS_NUMBER:
    case SETTING_IS_CHOICE:
        return (struct value){.number = *(const int *)member};
    case SETTING_IS_NAMES:
        return (struct value){side_names_have_any(member), member};
    case SETTING_IS_ZONE:
        break;
    }
    return (struct value){.text = *(const char *const *)member};
}

static void put(struct settings *settings, const struct setting_row *row, struct value value)
{
    void *member = (char *)settings + row->offset;
    switch (row->type) {
    case SETTING_IS_FLAG:
        *(bool *)member = value.number != 0;
        break;
    case SETTING_IS_NUMBER:
    case SETTING_IS_CHOICE:
        *(int *)member = value.number;
        break;
    case SETTING_IS_NAMES:
        *(struct side_names *)member = side_names_of(value.text);
        break;
    case SETTING_IS_ZONE:
        *(const char **)member = value.text;
        break;
    }
}

struct settings settings_default(void)
{
    struct settings settings = {0};
    for (const struct setting_row *row = SETTING_ROWS; row < SETTING_ROWS + SETTING_COUNT; row++) {
        put(&settings, row, (struct value){row->default_value, row->default_text});
    }
    return settings;
}

static enum setting find_nearer_than(const char *word, int distance)
{
    enum setting nearest = SETTING_COUNT;
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        const char *const *spellings = SETTING_ROWS[each].spellings;
        for (size_t i = 0; i < SETTING_SPELLINGS_MAX && spellings[i] != NULL; i++) {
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

static struct reading read_number(const struct setting_row *row, const char *typed)
{
    int number = typed_count(typed, row->units);
    return number >= row->min && number <= row->max ? reading_understood(number)
                                                    : reading_unknown(MISREAD_VALUE);
}

static struct reading parse(const struct setting_row *row, const char *typed, struct zones zones)
{
    switch (row->type) {
    case SETTING_IS_FLAG:
        return typed_switch(typed);
    case SETTING_IS_NUMBER:
        return read_number(row, typed);
    case SETTING_IS_CHOICE:
        return choice_read(row->choices, typed);
    case SETTING_IS_NAMES: /* its row reads it */
    case SETTING_IS_ZONE:
        break;
    }
    return typed_zone(typed, zones.names, zones.count);
}

static struct reading read_by_type(struct settings *settings, const struct setting_row *row,
                                   const char *typed, struct zones zones)
{
    struct reading reading = parse(row, typed, zones);
    bool is_zone = row->type == SETTING_IS_ZONE && reading.outcome == READING_UNDERSTOOD;
    put(settings, row, (struct value){reading.value, is_zone ? zones.names[reading.value] : NULL});
    return reading;
}

struct reading settings_read(struct settings *settings, enum setting setting, const char *typed,
                             struct zones zones)
{
    const struct setting_row *row = &SETTING_ROWS[setting];
    struct settings changed = *settings;
    struct reading reading =
        row->read != NULL ? row->read(&changed, typed) : read_by_type(&changed, row, typed, zones);
    if (reading.outcome == READING_UNDERSTOOD) {
        *settings = changed;
    }
    return reading;
}

struct setting_text settings_text(const struct settings *settings, enum setting setting)
{
    const struct setting_row *row = &SETTING_ROWS[setting];
    if (row->show != NULL) {
        return row->show(settings);
    }
    struct value value = get(settings, row);
    struct setting_text shown;
    switch (row->type) {
    case SETTING_IS_FLAG:
        (void)snprintf(shown.text, sizeof shown.text, "%s", value.number ? "on" : "off");
        break;
    case SETTING_IS_NUMBER:
        (void)snprintf(shown.text, sizeof shown.text, "%d", value.number);
        break;
    case SETTING_IS_CHOICE:
        (void)snprintf(shown.text, sizeof shown.text, "%s",
                       choice_name(row->choices, value.number));
        break;
    case SETTING_IS_NAMES:
    case SETTING_IS_ZONE:
        (void)snprintf(shown.text, sizeof shown.text, "%s", value.text);
        break;
    }
    return shown;
}

void settings_take(struct settings *settings, const struct settings *from, enum setting setting)
{
    put(settings, &SETTING_ROWS[setting], get(from, &SETTING_ROWS[setting]));
    if (setting == SETTING_HOLES) {
        settings->format.weekly = from->format.weekly;
    }
}

int settings_number(const struct settings *settings, enum setting setting)
{
    return get(settings, &SETTING_ROWS[setting]).number;
}

bool settings_agree(const struct settings *left, const struct settings *right, enum setting setting)
{
    return strcmp(settings_text(left, setting).text, settings_text(right, setting).text) == 0;
}
