/* JSON, by yajl: it builds no tree, and leaves a long id its digits. */
#include "server/reader/formats.h"

#include <yajl/yajl_parse.h>

enum {
    KEYS_MAX = 1000,
    NESTING_MAX = 2, /* of objects whose members become cells */
};

struct flattening {
    records_visitor *visit;
    void *context;
    struct buffer open; /* `[` or `{` for each level */
    struct buffer array_name;
    size_t record_level; /* the length of `open` just inside the record, or 0 outside any */
    struct buffer key;
    size_t prefix; /* the length of "profile." in `key` */

    struct table table;
    uint32_t records;
    const char *keys[KEYS_MAX];
    size_t key_count;
    size_t next_key; /* the likeliest */
    struct arena arena;
};

static bool is_inside(const struct flattening *parse, char bracket)
{
    return parse->open.length > 0 && parse->open.bytes[parse->open.length - 1] == bracket;
}

static bool takes_members(const struct flattening *parse)
{
    return parse->record_level > 0 && is_inside(parse, '{') &&
           parse->open.length < parse->record_level + NESTING_MAX;
}

static int take_text(void *context, const char *text, size_t length)
{
    struct flattening *parse = context;
    if (!takes_members(parse)) {
        return 1;
    }
    size_t column = parse->key_count;
    for (size_t i = 0; i < parse->key_count && column == parse->key_count; i++) {
        size_t candidate = (parse->next_key + i) % parse->key_count;
        column = strcmp(parse->keys[candidate], buffer_text(&parse->key)) == 0 ? candidate : column;
    }
    if (column == KEYS_MAX) {
        parse->table.overflowed = true;
        return 1;
    }
    if (column == parse->key_count) {
        parse->keys[parse->key_count++] = arena_copy_text(&parse->arena, buffer_text(&parse->key));
    }
    parse->next_key = column + 1;
    table_put(&parse->table, column, text, length);
    return 1;
}

static int take_string(void *context, const unsigned char *text, size_t length)
{
    return take_text(context, (const char *)text, length);
}

static int take_boolean(void *context, int value)
{
    return take_text(context, value ? "true" : "false", strlen(value ? "true" : "false"));
}

static void shorten(struct buffer *buffer, size_t length)
{
    buffer->length = length;
    buffer_add(buffer, "");
}

static int take_key(void *context, const unsigned char *text, size_t length)
{
    struct flattening *parse = context;
    if (parse->record_level == 0) {
        buffer_clear(&parse->array_name);
        buffer_add_bytes(&parse->array_name, text, length);
    } else if (takes_members(parse)) {
        shorten(&parse->key, parse->open.length > parse->record_level ? parse->prefix : 0);
        buffer_add_bytes(&parse->key, text, length);
    }
    return 1;
}

static int open_object(void *context)
{
    struct flattening *parse = context;
    if (parse->record_level == 0 && is_inside(parse, '[')) {
        parse->record_level = parse->open.length + 1;
    } else if (parse->record_level > 0 && parse->open.length == parse->record_level) {
        buffer_add(&parse->key, ".");
        parse->prefix = parse->key.length;
    }
    buffer_add(&parse->open, "{");
    return 1;
}

static int close_object(void *context)
{
    struct flattening *parse = context;
    if (parse->open.length == parse->record_level) {
        table_end_row(&parse->table, ++parse->records);
        parse->record_level = 0;
    }
    shorten(&parse->open, parse->open.length - 1);
    return 1;
}

static int open_array(void *context)
{
    buffer_add(&((struct flattening *)context)->open, "[");
    return 1;
}

static int close_array(void *context)
{
    struct flattening *parse = context;
    shorten(&parse->open, parse->open.length - 1);
    if (parse->record_level == 0 && parse->records > 0) {
        for (size_t i = 0; i < parse->key_count; i++) {
            table_put(&parse->table, i, parse->keys[i], strlen(parse->keys[i]));
        }
        table_end_row(&parse->table, 0);
        table_move_last_row_to_top(&parse->table);
        parse->visit(&parse->table, parse->array_name.bytes, parse->context);
        table_release(&parse->table);
        arena_release(&parse->arena);
        parse->records = 0;
        parse->key_count = 0;
    }
    return 1;
}

static void refuse(struct findings *findings, yajl_handle parser, const char *text, size_t length)
{
    uint32_t line = 1;
    for (size_t i = 0; i < length; i++) {
        line += text[i] == '\n';
    }
    unsigned char *error = yajl_get_error(parser, 0, NULL, 0);
    findings->place.line = line;
    findings_refuse(findings, TROUBLE_JSON, (const char *)error);
    yajl_free_error(parser, error);
}

void records_read(struct findings *findings, const char *text, size_t length,
                  records_visitor *visit, void *context)
{
    static const yajl_callbacks CALLBACKS = {
        .yajl_boolean = take_boolean,
        .yajl_number = take_text,
        .yajl_string = take_string,
        .yajl_start_map = open_object,
        .yajl_map_key = take_key,
        .yajl_end_map = close_object,
        .yajl_start_array = open_array,
        .yajl_end_array = close_array,
    };
    struct flattening parse = {.visit = visit, .context = context};
    yajl_handle parser = yajl_alloc(&CALLBACKS, NULL, &parse);
    yajl_config(parser, yajl_allow_comments, 1);
    yajl_config(parser, yajl_dont_validate_strings, 1);
    if (yajl_parse(parser, (const unsigned char *)text, length) != yajl_status_ok) {
        refuse(findings, parser, text, yajl_get_bytes_consumed(parser));
    } else if (yajl_complete_parse(parser) != yajl_status_ok) {
        refuse(findings, parser, text, length);
    }
    yajl_free(parser);
    table_release(&parse.table);
    arena_release(&parse.arena);
    buffer_release(&parse.open);
    buffer_release(&parse.array_name);
    buffer_release(&parse.key);
}
