#include "server/archive/record_fields.h"

#include "server/slack/fields.h"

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
