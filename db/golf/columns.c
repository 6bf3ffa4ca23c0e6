#include "db/golf/columns.h"

#include <assert.h>
#include <string.h>

#include "core/base/memory.h"

static void add_column(struct columns *columns, struct column column)
{
    static const char *const SQL_TYPES[] = {
        [COLUMN_TEXT] = "text",   [COLUMN_FLAG] = "bool",    [COLUMN_INT] = "int",
        [COLUMN_CHOICE] = "text", [COLUMN_INSTANT] = "int8", [COLUMN_INSTANT_OR_NULL] = "int8",
        [COLUMN_INTS] = "int[]",  [COLUMN_NAMES] = "text",   [COLUMN_IDS] = "text[]",
    };
    const char *comma = columns->count > 0 ? ", " : "";
    const char *type = SQL_TYPES[column.type];
    size_t number = columns->parameters_before + columns->count + 1;
    columns->list = memory_resize(columns->list, (columns->count + 1) * sizeof column);
    columns->list[columns->count++] = column;
    buffer_printf(&columns->names, "%s%s", comma, column.name);
    buffer_printf(&columns->parameters, "%s$%zu::%s", comma, number, type);
    buffer_printf(&columns->arrays, "%s$%zu::%s[]", comma, number,
                  strchr(type, '[') != NULL ? "text" : type);
    buffer_printf(&columns->assignments, "%s%s = a.%s::%s", comma, column.name, column.name, type);
}

void columns_add(struct columns *columns, const struct column *more, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        add_column(columns, more[i]);
    }
}

static enum column_type type_of(enum setting_type type)
{
    switch (type) {
    case SETTING_IS_FLAG:
        return COLUMN_FLAG;
    case SETTING_IS_NUMBER:
        return COLUMN_INT;
    case SETTING_IS_CHOICE:
        return COLUMN_CHOICE;
    case SETTING_IS_NAMES:
        return COLUMN_NAMES;
    case SETTING_IS_ZONE:
        break;
    }
    return COLUMN_TEXT;
}

void columns_add_settings(struct columns *columns, enum setting_home home, size_t offset)
{
    size_t home_offset = home == SETTING_IN_FORMAT ? offsetof(struct settings, format)
                                                   : offsetof(struct settings, options);
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        const struct setting_row *row = &SETTING_ROWS[each];
        if (setting_home(each) == home) {
            add_column(columns, (struct column){setting_stored_name(each), type_of(row->type),
                                                offset + row->offset - home_offset,
                                                row->default_value, .choices = row->choices});
        }
    }
}

struct id_list db_get_ids(const struct db_rows *rows, int column)
{
    struct db *db = db_of(rows);
    char *text = db_printf(db, "%s", db_get_text(rows, column));
    struct id_list list = {db_new(db, strlen(text) / 2 + 1, sizeof *list.ids), 0};
    char *rest = NULL;
    for (char *id = strtok_r(text, "{,\"}", &rest); id != NULL;
         id = strtok_r(NULL, "{,\"}", &rest)) {
        list.ids[list.count++] = id;
    }
    return list;
}

struct db_value db_ids(struct db *db, struct id_list list)
{
    struct buffer text = {0};
    buffer_add(&text, "{");
    for (size_t i = 0; i < list.count; i++) {
        buffer_printf(&text, "%s\"%s\"", i > 0 ? "," : "", list.ids[i]);
    }
    buffer_add(&text, "}");
    return db_text(buffer_keep(&text, db_arena(db)));
}

static void read_column(const struct column *column, const struct db_rows *rows, int index,
                        char *record)
{
    void *member = record + column->offset;
    switch (column->type) {
    case COLUMN_TEXT:
        *(const char **)member = db_get_text(rows, index);
        break;
    case COLUMN_NAMES:
        *(struct side_names *)member = side_names_of(db_get_text(rows, index));
        break;
    case COLUMN_IDS:
        *(struct id_list *)member = db_get_ids(rows, index);
        break;
    case COLUMN_FLAG:
        *(bool *)member = db_get_bool(rows, index);
        break;
    case COLUMN_INT:
        *(int *)member = db_get_int(rows, index);
        break;
    case COLUMN_CHOICE:
        *(int *)member =
            choice_named(column->choices, db_get_text(rows, index), (int)column->fallback);
        break;
    case COLUMN_INSTANT:
    case COLUMN_INSTANT_OR_NULL:
        *(int64_t *)member = db_is_null(rows, index) ? column->fallback : db_get_int64(rows, index);
        break;
    case COLUMN_INTS:
        *(int **)member = db_get_ints(rows, index, (void *)(record + column->count_offset));
        break;
    }
}

void columns_read(const struct columns *columns, const struct db_rows *rows, void *record)
{
    for (size_t i = 0; i < columns->count; i++) {
        read_column(&columns->list[i], rows, (int)i, record);
    }
}

static struct db_value value_of(struct db *db, const struct column *column, const char *record)
{
    const void *member = record + column->offset;
    switch (column->type) {
    case COLUMN_TEXT:
        return db_text(*(const char *const *)member);
    case COLUMN_NAMES:
        return db_text(db_printf(db, "%s", ((const struct side_names *)member)->text));
    case COLUMN_IDS:
        return db_ids(db, *(const struct id_list *)member);
    case COLUMN_FLAG:
        return db_bool(*(const bool *)member);
    case COLUMN_INT:
        return db_int(*(const int *)member);
    case COLUMN_CHOICE:
        return db_text(choice_name(column->choices, *(const int *)member));
    case COLUMN_INSTANT:
        return db_int(*(const int64_t *)member);
    case COLUMN_INSTANT_OR_NULL:
        return db_int_or_null(*(const int64_t *)member, column->fallback);
    case COLUMN_INTS:
        break;
    }
    const void *count = record + column->count_offset;
    return db_ints(db, *(int *const *)member, *(const size_t *)count);
}

struct db_args columns_args(struct db *db, const struct columns *columns, struct db_args before,
                            const void *record)
{
    assert(before.count == columns->parameters_before);
    struct db_value *values = db_new(db, before.count + columns->count, sizeof *values);
    for (size_t i = 0; i < before.count; i++) {
        values[i] = before.values[i];
    }
    for (size_t i = 0; i < columns->count; i++) {
        values[before.count + i] = value_of(db, &columns->list[i], record);
    }
    return (struct db_args){values, before.count + columns->count};
}
