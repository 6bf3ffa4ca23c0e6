#include "server/archive/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/archive/field.h"
#include "server/slack/fields.h"

struct reader {
    struct document *document;
    struct record_visitor visitor;
};

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the format */
static void add_path(struct buffer *path, const struct record *record)
{
    if (record->outer != NULL) {
        add_path(path, record->outer);
        buffer_printf(path, "%s%s[%zu]", path->length > 0 ? "." : "",
                      ARCHIVE_PARTS[record->part].name, record->position);
    }
}

bool record_refuse(const struct record *record, const char *field, const char *format, ...)
{
    struct buffer *problem = record->problem;
    buffer_clear(problem);
    add_path(problem, record);
    if (field != NULL) {
        buffer_printf(problem, "%s%s", problem->length > 0 ? "." : "", field);
    }
    buffer_add(problem, problem->length > 0 ? ": " : "");
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(problem, format, arguments);
    va_end(arguments);
    return false;
}

struct quotation reader_quote(const json_t *value)
{
    static const char MORE[] = "...";
    struct quotation quotation = {""};
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    if (text != NULL &&
        snprintf(quotation.text, sizeof quotation.text, "%s", text) >= (int)sizeof quotation.text) {
        memcpy(&quotation.text[sizeof quotation.text - sizeof MORE], MORE, sizeof MORE);
    }
    free(text);
    return quotation;
}

/* The index of the part's list of that name, or -1. */
static int find_list(const struct archive_part *part, const char *name)
{
    for (int i = 0; part->lists[i] != PART_NONE; i++) {
        if (strcmp(ARCHIVE_PARTS[part->lists[i]].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

/* Lists are passed over and their places noted, so that the order of members does not matter. */
static json_t *take_members(struct document *document, const struct archive_part *part, size_t *at,
                            size_t *lists)
{
    if (part->lists[0] == PART_NONE || document_peek(document, at) != '{') {
        return document_take_value(document, at);
    }
    json_t *members = json_object();
    for (bool first = true; document_next_item(document, at, first, '}'); first = false) {
        json_t *name = document_take_name(document, at);
        if (name == NULL) {
            break;
        }
        const char *text = json_string_value(name);
        int list = strlen(text) == json_string_length(name) ? find_list(part, text) : -1;
        document->malformed |=
            json_object_get(members, text) != NULL || (list >= 0 && lists[list] != 0);
        if (list >= 0 && document_peek(document, at) == '[') {
            lists[list] = *at;
            document_skip_container(document, at);
        } else {
            json_object_set_new(members, text, document_take_value(document, at));
        }
        json_decref(name);
    }
    return members;
}

/* Some tools write 4 as 4.0. Takes over `value`, and returns it with every such number put right.
 */
/* NOLINTNEXTLINE(misc-no-recursion): jansson limits the depth */
static json_t *make_whole(json_t *value)
{
    static const double EXACT_MAX = 0x1p53;
    double real = json_real_value(value);
    if (json_is_real(value) && fabs(real) <= EXACT_MAX && trunc(real) == real) {
        json_decref(value);
        return json_integer((json_int_t)real);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_set_new(value, i, make_whole(json_incref(json_array_get(value, i))));
    }
    for (void *each = json_object_iter(value); each != NULL;
         each = json_object_iter_next(value, each)) {
        json_object_iter_set_new(value, each,
                                 make_whole(json_incref(json_object_iter_value(each))));
    }
    return value;
}

static bool check_format(const struct record *record)
{
    int64_t format = json_int_at(record->fields, "format");
    if (format > ARCHIVE_FORMAT) {
        return record_refuse(record, "format",
                             "is %lld, and this version reads %d: upgrade wordle-golf",
                             (long long)format, ARCHIVE_FORMAT);
    }
    const json_t *given = json_object_get(record->fields, "format");
    if (given == NULL) {
        return record_refuse(record, "format", "is missing, so this is not an export");
    }
    return format == ARCHIVE_FORMAT ||
           record_refuse(record, "format", "must be the number %d, not %s", ARCHIVE_FORMAT,
                         reader_quote(given).text);
}

static bool has_field(const struct archive_part *part, const char *name)
{
    const struct archive_field *field = archive_fields(part);
    while (field->name != NULL && (strcmp(field->name, name) != 0 || !field_is_in_file(field))) {
        field++;
    }
    return field->name != NULL || (part->retired != NULL && strcmp(part->retired, name) == 0);
}

/* An unknown member may be a misspelt one, or a newer version's: ignoring it would lose data. */
static bool check_names(const struct record *record, const size_t *lists)
{
    const struct archive_part *part = &ARCHIVE_PARTS[record->part];
    for (void *each = json_object_iter(record->fields); each != NULL;
         each = json_object_iter_next(record->fields, each)) {
        const char *name = json_object_iter_key(each);
        if (find_list(part, name) >= 0) {
            return record_refuse(record, name, "must be a list, not %s",
                                 reader_quote(json_object_iter_value(each)).text);
        }
        if (!has_field(part, name)) {
            json_t *unknown = json_string(name);
            record_refuse(record, NULL, "%s is no known member: correct it, or upgrade wordle-golf",
                          reader_quote(unknown).text);
            json_decref(unknown);
            return false;
        }
    }
    for (size_t i = 0; part->lists[i] != PART_NONE; i++) {
        const struct archive_part *list = &ARCHIVE_PARTS[part->lists[i]];
        if (list->required && lists[i] == 0) {
            return record_refuse(record, list->name, "is missing");
        }
    }
    return true;
}

static bool check_field(const struct record *record, const struct archive_field *field)
{
    const json_t *value = json_object_get(record->fields, field->name);
    if (value == NULL && field->fallback == NULL) {
        return record_refuse(record, field->name, "is missing");
    }
    if (value == NULL) {
        json_object_set_new(record->fields, field->name,
                            json_loads(field->fallback, JSON_DECODE_ANY, NULL));
    } else if (!field_accepts(field, value)) {
        record_refuse(record, field->name, "must be ");
        field_describe(field, record->problem);
        buffer_printf(record->problem, ", not %s", reader_quote(value).text);
        return false;
    }
    return true;
}

static bool complete_fields(const struct record *record, const size_t *lists)
{
    if (!json_is_object(record->fields)) {
        return record_refuse(record, NULL, "must be an object, not %s",
                             reader_quote(record->fields).text);
    }
    bool sound = (record->outer != NULL || check_format(record)) && check_names(record, lists);
    for (const struct archive_field *field = archive_fields(&ARCHIVE_PARTS[record->part]);
         sound && field->name != NULL; field++) {
        if (field->role == FIELD_INHERITED && record->outer != NULL) {
            json_object_set(record->fields, field->name,
                            json_object_get(record->outer->fields, field->name));
        } else if (field->role == FIELD_POSITION) {
            json_object_set_new(record->fields, field->name,
                                json_integer((json_int_t)record->position));
        } else if (field_is_in_file(field)) {
            sound = check_field(record, field);
        }
    }
    return sound;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the format */
static bool read_record(const struct reader *reader, struct record record, size_t *at)
{
    const struct archive_part *part = &ARCHIVE_PARTS[record.part];
    const struct record_visitor *visitor = &reader->visitor;
    size_t lists[ARCHIVE_LISTS_MAX] = {0};
    record.fields = make_whole(take_members(reader->document, part, at, lists));
    bool sound = !reader->document->malformed && complete_fields(&record, lists) &&
                 visitor->enter(visitor->context, &record);
    for (size_t i = 0; part->lists[i] != PART_NONE; i++) {
        struct record inner = {.part = part->lists[i], .outer = &record, .problem = record.problem};
        for (; sound && lists[i] != 0 &&
               document_next_item(reader->document, &lists[i], inner.position == 0, ']');
             inner.position++) {
            sound = read_record(reader, inner, &lists[i]);
        }
    }
    if (record.outer == NULL) {
        document_peek(reader->document, at);
        reader->document->malformed |= *at < reader->document->length;
    }
    sound = sound && !reader->document->malformed && visitor->leave(visitor->context, &record);
    json_decref(record.fields);
    return sound;
}

bool reader_read(struct document *document, struct record_visitor visitor, struct buffer *problem)
{
    size_t at = 0;
    if (read_record(&(struct reader){document, visitor},
                    (struct record){.part = PART_FILE, .problem = problem}, &at)) {
        return true;
    }
    /* Broken JSON explains any other fault. Looking for it first would parse everything twice. */
    struct buffer syntax = {0};
    if (!document_check(document, &syntax) || document->malformed) {
        buffer_clear(problem);
        buffer_add(problem, syntax.length > 0 ? syntax.bytes : "it changed while it was read");
    }
    buffer_release(&syntax);
    return false;
}

json_t *record_value(const struct record *record, const char *field)
{
    return json_object_get(record->fields, field);
}

const char *record_text(const struct record *record, const char *field)
{
    return json_text_at(record->fields, field);
}

int record_number(const struct record *record, const char *field)
{
    return (int)json_int_at(record->fields, field);
}

int64_t record_instant(const struct record *record, const char *field)
{
    int64_t instant = 0;
    return slack_ts_at(record->fields, field, &instant) ? instant : 0;
}

bool record_is_true(const struct record *record, const char *field)
{
    return json_true_at(record->fields, field);
}

bool record_is_null(const struct record *record, const char *field)
{
    return json_is_null(record_value(record, field));
}

int record_hole(const struct record *record, const char *field, size_t index)
{
    return (int)json_integer_value(json_array_get(record_value(record, field), index));
}

void record_default(const struct record *record, const char *field, json_t *value)
{
    if (record_is_null(record, field)) {
        json_object_set(record->fields, field, value);
    }
    json_decref(value);
}
