/* Puts the settings among the fields that parts.c lists. */
#include <assert.h>

#include "core/base/buffer.h"
#include "core/base/memory.h"
#include "core/golf/settings.h"
#include "db/archive/parts.h"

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
    struct archive_field field = {setting_stored_name(setting), .min = row->min, .max = row->max};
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

size_t archive_fields_max(const struct archive_part *part)
{
    size_t listed = 0;
    while (part->listed[listed].name != NULL) {
        listed++;
    }
    return listed + SETTING_COUNT;
}

const struct archive_field *archive_fields(const struct archive_part *part)
{
    static struct archive_field *all[PART_COUNT];
    if (all[part - ARCHIVE_PARTS] != NULL) {
        return all[part - ARCHIVE_PARTS];
    }
    struct archive_field *fields = memory_new(archive_fields_max(part) + 1, sizeof *fields);
    all[part - ARCHIVE_PARTS] = fields;
    enum setting_home home =
        part == &ARCHIVE_PARTS[PART_FORMAT] ? SETTING_IN_FORMAT : SETTING_IN_OPTIONS;
    size_t count = 0;
    for (const struct archive_field *listed = part->listed; listed->name != NULL; listed++) {
        if (listed->role != FIELD_SETTINGS) {
            fields[count++] = *listed;
            continue;
        }
        for (enum setting each = 0; each < SETTING_COUNT; each++) {
            if (setting_home(each) == home) {
                fields[count++] = field_of(each);
            }
        }
    }
    return fields;
}
