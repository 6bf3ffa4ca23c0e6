#include "server/archive/field.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/golf/timeline.h"
#include "core/rooms/marks.h"
#include "core/shares/share.h"
#include "server/slack/fields.h"

/* ASCII comes through any shell's redirection unharmed. */
static const size_t DUMP_FLAGS = JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_SORT_KEYS;

static void print_json(json_t *value, FILE *out)
{
    json_dumpf(value, out, DUMP_FLAGS);
    json_decref(value);
}

void field_print(const struct archive_field *field, const char *stored, FILE *out)
{
    if (stored == NULL) {
        fputs("null", out);
        return;
    }
    switch (field->type) {
    case FIELD_NUMBER:
        fputs(stored, out);
        break;
    case FIELD_FLAG:
        fputs(stored[0] == 't' ? "true" : "false", out);
        break;
    case FIELD_INSTANT:
        fprintf(out, "\"%s\"", ts_format(strtoll(stored, NULL, 10)).text);
        break;
    case FIELD_HOLES:
    case FIELD_DAYS:
    case FIELD_IDS:
    case FIELD_TEXTS:
    case FIELD_GRID:
    case FIELD_PAYLOAD:
        print_json(json_loads(stored, JSON_ALLOW_NUL, NULL), out);
        break;
    default:
        print_json(json_string(stored), out);
        break;
    }
}

/* NULL also for a string with a NUL in it. */
static const char *text_of(const json_t *value)
{
    const char *text = json_string_value(value);
    return text != NULL && strlen(text) == json_string_length(value) ? text : NULL;
}

static bool is_within(const struct archive_field *field, int64_t number)
{
    return number >= field->min && number <= field->max;
}

static bool is_number(const struct archive_field *field, const json_t *value)
{
    return json_is_integer(value) && is_within(field, json_integer_value(value));
}

static bool is_choice(const char *const *choices, const char *text)
{
    while (*choices != NULL && strcmp(*choices, text) != 0) {
        choices++;
    }
    return *choices != NULL;
}

static bool accepts_text(const struct archive_field *field, const char *text)
{
    size_t length = strlen(text);
    bool fits = is_within(field, (int64_t)length);
    int64_t instant = 0;
    switch (field->type) {
    case FIELD_ID:
        return slack_is_id(text);
    case FIELD_TEXT:
        return field->choices != NULL ? is_choice(field->choices, text) : fits;
    case FIELD_WORDS:
        return fits && length % WORD_LENGTH == 0 &&
               strspn(text, "abcdefghijklmnopqrstuvwxyz") == length;
    case FIELD_HEX:
        return fits && length % 2 == 0 && strspn(text, "0123456789abcdef") == length;
    case FIELD_INSTANT:
        return ts_parse(text, length, &instant);
    default:
        return false;
    }
}

static bool accepts_grid(const json_t *rows)
{
    size_t size = json_array_size(rows);
    bool accepted = size > 0 && size <= SHARE_GUESSES_MAX;
    for (size_t i = 0; accepted && i < size; i++) {
        const char *row = text_of(json_array_get(rows, i));
        accepted = row != NULL && strlen(row) == GRID_WIDTH && strspn(row, "012") == GRID_WIDTH;
    }
    return accepted;
}

static bool accepts_array(const struct archive_field *field, const json_t *array)
{
    size_t size = json_array_size(array);
    if (field->type == FIELD_TEXTS) {
        size_t texts = 0;
        while (text_of(json_array_get(array, texts)) != NULL) {
            texts++;
        }
        return texts == size && is_within(field, (int64_t)size);
    }
    bool accepted = field->type == FIELD_IDS || field->type == FIELD_DAYS ||
                    (field->type == FIELD_HOLES && size > 0 && size <= ROUND_HOLES_MAX);
    for (size_t i = 0; accepted && i < size; i++) {
        const json_t *item = json_array_get(array, i);
        accepted = field->type == FIELD_IDS ? slack_is_id(text_of(item)) : is_number(field, item);
        if (field->type == FIELD_DAYS && i > 0) {
            accepted &= json_integer_value(json_array_get(array, i - 1)) < json_integer_value(item);
        }
    }
    return accepted;
}

bool field_accepts(const struct archive_field *field, const json_t *value)
{
    switch (json_typeof(value)) {
    case JSON_NULL:
        return field->nullable;
    case JSON_TRUE:
    case JSON_FALSE:
        return field->type == FIELD_FLAG;
    case JSON_OBJECT:
        return field->type == FIELD_PAYLOAD;
    case JSON_ARRAY:
        return field->type == FIELD_GRID ? accepts_grid(value) : accepts_array(field, value);
    case JSON_STRING:
        return text_of(value) != NULL && accepts_text(field, text_of(value));
    default:
        return field->type == FIELD_NUMBER && is_number(field, value);
    }
}

void field_describe(const struct archive_field *field, struct buffer *out)
{
    static const struct {
        const char *what;
        const char *unit; /* of its range, if it has one */
    } TYPES[] = {
        [FIELD_ID] = {"a Slack id", NULL},
        [FIELD_TEXT] = {"a text of", " bytes"},
        [FIELD_WORDS] = {"five-letter words in lower case, run together to", " letters"},
        [FIELD_HEX] = {"hexadecimal in lower case, of", " digits"},
        [FIELD_NUMBER] = {"a whole number from", ""},
        [FIELD_FLAG] = {"true or false", NULL},
        [FIELD_INSTANT] = {"a time in quotes, such as \"1798221600.000100\"", NULL},
        [FIELD_HOLES] = {"a list of 1 to 18 whole numbers from", ""},
        [FIELD_DAYS] = {"a rising list of whole numbers from", ""},
        [FIELD_IDS] = {"a list of Slack ids", NULL},
        [FIELD_GRID] = {"a list of 1 to 6 rows such as \"01002\"", NULL},
        [FIELD_TEXTS] = {"a list of", " texts"},
        [FIELD_PAYLOAD] = {"an object", NULL},
    };
    if (field->choices != NULL) {
        for (const char *const *choice = field->choices; *choice != NULL; choice++) {
            buffer_printf(out, "%s\"%s\"", choice == field->choices ? "one of " : ", ", *choice);
        }
        return;
    }
    const char *unit = TYPES[field->type].unit;
    buffer_add(out, TYPES[field->type].what);
    if (unit != NULL && field->min == field->max) {
        buffer_printf(out, " %" PRId64 "%s", field->max, unit);
    } else if (unit != NULL) {
        buffer_printf(out, " %" PRId64 " to %" PRId64 "%s", field->min, field->max, unit);
    }
}

struct db_value field_store(struct db *db, const struct archive_field *field, const json_t *value)
{
    if (json_is_boolean(value)) {
        return db_bool(json_is_true(value));
    }
    if (json_is_integer(value)) {
        return db_int(json_integer_value(value));
    }
    if (json_is_array(value) || json_is_object(value)) {
        return db_text(json_keep(db_arena(db), value));
    }
    const char *text = json_string_value(value);
    int64_t instant = 0;
    bool is_instant =
        text != NULL && field->type == FIELD_INSTANT && ts_parse(text, strlen(text), &instant);
    return is_instant ? db_int(instant) : db_text(text);
}
