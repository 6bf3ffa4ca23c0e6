/* Puts the settings among the fields that parts.c lists. */
#include <assert.h>

#include "core/base/buffer.h"
#include "core/golf/settings.h"
#include "db/archive/parts.h"
#include "db/engine/db.h"

/* Every export has had these, so a format without one is a mistake. */
static bool is_required(enum setting setting)
{
    return setting == SETTING_TIMEZONE || setting == SETTING_HOLES || setting == SETTING_WEEKENDS;
}

static struct archive_field field_of(enum setting setting)
{
    static struct buffer fallbacks[SETTING_COUNT];
    static const char *names[SETTING_COUNT][SETTING_VALUES_MAX + 1];
    const struct setting_row *row = &SETTING_ROWS[setting];
    struct buffer *fallback = &fallbacks[setting];
    struct archive_field field = {setting_name(setting), .min = row->min, .max = row->max};
    switch (row->type) {
    case SETTING_IS_FLAG:
        field.type = FIELD_FLAG;
        buffer_add(fallback, row->default_value ? "true" : "false");
        break;
    case SETTING_IS_NUMBER:
        field.type = FIELD_NUMBER;
        buffer_printf(fallback, "%d", row->default_value);
        break;
    case SETTING_IS_CHOICE:
        field.type = FIELD_TEXT;
        field.choices = names[setting];
        for (size_t i = 0; row->choices[i].spellings[0] != NULL; i++) {
            assert(i < SETTING_VALUES_MAX);
            names[setting][i] = row->choices[i].spellings[0];
        }
        buffer_printf(fallback, "\"%s\"", choice_name(row->choices, row->default_value));
        break;
    case SETTING_IS_NAMES:
    case SETTING_IS_ZONE:
        field = (struct archive_field){field.name, FIELD_TEXT, .min = 1, .max = ARCHIVE_TEXT_MAX};
        buffer_printf(fallback, "\"%s\"", row->default_text);
        break;
    }
    field.fallback = is_required(setting) ? NULL : fallback->bytes;
    return field;
}

const struct archive_field *archive_fields(const struct archive_part *part)
{
    static struct archive_field all[PART_COUNT][DB_PARAMETERS_MAX + 1];
    struct archive_field *fields = all[part - ARCHIVE_PARTS];
    if (fields->name != NULL) {
        return fields;
    }
    enum setting_home home =
        part == &ARCHIVE_PARTS[PART_FORMAT] ? SETTING_IN_FORMAT : SETTING_IN_OPTIONS;
    size_t count = 0;
    for (const struct archive_field *listed = part->listed; listed->name != NULL; listed++) {
        if (listed->role != FIELD_SETTINGS) {
            assert(count < DB_PARAMETERS_MAX);
            fields[count++] = *listed;
            continue;
        }
        for (enum setting each = 0; each < SETTING_COUNT; each++) {
            if (setting_home(each) == home) {
                assert(count < DB_PARAMETERS_MAX);
                fields[count++] = field_of(each);
            }
        }
    }
    return fields;
}
