#include "test/sandbox/blocks.h"

#include "test/sandbox/emoji.h"

#include <stdlib.h>
#include <string.h>

enum {
    MESSAGE_BLOCKS = 50,
    VIEW_BLOCKS = 100,
    TABLE_ROWS = 100,
    TABLE_CELLS = 20,
    ID_LENGTH = 255,
    MESSAGE_LENGTH = 13000,
    UNFOLDED_LINES = 5,
};

enum shape {
    STRING,       /* `limit` characters */
    TEXT,         /* a text object of `limit` characters */
    PLAIN,        /* the same, plain_text only */
    TEXTS,        /* `count` text objects */
    CONTEXT,      /* `count` text objects or images */
    ELEMENT,      /* one element */
    ELEMENTS,     /* `count` elements */
    OPTIONS,      /* `count` options */
    CONFIRMATION, /* a confirmation dialog */
};

struct rule {
    const char *type;
    const char *field;
    enum shape shape;
    bool required;
    size_t limit;
    size_t count;
    const char *reason;
};

static const struct rule rules[] = {
    {"section", "text", TEXT, false, 3000, 0, "a section's text takes 1 to 3000 characters"},
    {"section", "fields", TEXTS, false, 2000, 10, "a section takes 1 to 10 fields of 1 to 2000"},
    {"section", "accessory", ELEMENT, false, 0, 0, "a section's accessory is not an element"},
    {"header", "text", PLAIN, true, 150, 0, "a header takes plain_text of 1 to 150 characters"},
    {"context", "elements", CONTEXT, true, 3000, 10, "a context takes 1 to 10 texts or images"},
    {"actions", "elements", ELEMENTS, true, 0, 25, "an actions block takes 1 to 25 elements"},
    {"input", "label", PLAIN, true, 2000, 0, "an input needs a plain_text label"},
    {"input", "hint", PLAIN, false, 2000, 0, "an input's hint is plain_text"},
    {"input", "element", ELEMENT, true, 0, 0, "an input needs an element"},
    {"image", "alt_text", STRING, true, 2000, 0, "an image needs alt_text of at most 2000"},
    {"button", "text", PLAIN, true, 75, 0, "a button takes plain_text of 1 to 75 characters"},
    {"button", "value", STRING, false, 2000, 0, "a button's value takes 1 to 2000 characters"},
    {"button", "url", STRING, false, 3000, 0, "a button's url takes 1 to 3000 characters"},
    {"button", "confirm", CONFIRMATION, false, 0, 0, "a button's confirm is not an object"},
    {"static_select", "options", OPTIONS, true, 0, 100, "a select takes 1 to 100 options"},
    {"static_select", "placeholder", PLAIN, false, 150, 0, "a placeholder is plain_text"},
    {"plain_text_input", "placeholder", PLAIN, false, 150, 0, "a placeholder is plain_text"},
    {"option", "text", PLAIN, true, 75, 0, "an option takes plain_text of 1 to 75 characters"},
    {"option", "value", STRING, true, 150, 0, "an option's value takes 1 to 150 characters"},
    {"confirm", "title", PLAIN, true, 100, 0, "a dialog needs a plain_text title of at most 100"},
    {"confirm", "text", TEXT, true, 300, 0, "a dialog needs text of at most 300 characters"},
    {"confirm", "confirm", PLAIN, true, 30, 0, "a dialog needs a confirm label of at most 30"},
    {"confirm", "deny", PLAIN, true, 30, 0, "a dialog needs a deny label of at most 30"},
    {"modal", "title", PLAIN, true, 24, 0, "a modal's title takes plain_text of 1 to 24"},
    {"modal", "submit", PLAIN, false, 24, 0, "a modal's submit takes plain_text of 1 to 24"},
    {"modal", "close", PLAIN, false, 24, 0, "a modal's close takes plain_text of 1 to 24"},
};

enum {
    PRIVATE_METADATA_LENGTH = 3000
};

static const char *check_fields(const json_t *object, const char *type);

static bool fits(const json_t *string, size_t limit)
{
    return json_string_length(string) > 0 &&
           emoji_stored_length(json_string_value(string)) <= limit;
}

static bool is_text(const json_t *object, size_t limit, bool plain_only)
{
    bool plain = field_is(object, "type", "plain_text") && !json_object_get(object, "verbatim");
    bool markup = field_is(object, "type", "mrkdwn") && !json_object_get(object, "emoji");
    return (plain || (markup && !plain_only)) && fits(json_object_get(object, "text"), limit);
}

/* Whether an item of `list` before `index` has the same value under `key`. */
static bool repeats(const json_t *list, size_t index, const char *key)
{
    const char *value = field_text(json_array_get(list, index), key);
    for (size_t i = 0; *value && i < index; i++) {
        if (field_is(json_array_get(list, i), key, value)) {
            return true;
        }
    }
    return false;
}

static bool offers(const json_t *menu, const json_t *option)
{
    const json_t *options = json_object_get(menu, "options");
    size_t i = 0;
    while (i < json_array_size(options) && !json_equal(json_array_get(options, i), option)) {
        i++;
    }
    return i < json_array_size(options);
}

/* The recursion is as deep as the rules nest: block, element, option or dialog. */
static const char *check_element(const json_t *element, const struct rule *rule)
{
    const char *type = field_text(element, "type");
    if (!text_lists("button,static_select,users_select,plain_text_input,file_input,image", type)) {
        return rule->reason;
    }
    if (text_characters(field_text(element, "action_id")) > ID_LENGTH) {
        return "an action_id takes at most 255 characters";
    }
    const json_t *initial = json_object_get(element, "initial_option");
    return initial && !offers(element, initial) ? "an initial_option must be one of the options"
                                                : check_fields(element, type);
}

static const char *check_item(const json_t *value, const struct rule *rule)
{
    switch (rule->shape) {
    case STRING:
        return fits(value, rule->limit) ? NULL : rule->reason;
    case ELEMENT:
    case ELEMENTS:
        return check_element(value, rule);
    case OPTIONS:
        return check_fields(value, "option");
    case CONFIRMATION:
        return check_fields(value, "confirm");
    default:
        if (rule->shape == CONTEXT && field_is(value, "type", "image")) {
            return check_fields(value, "image");
        }
        if (field_is(value, "type", "plain_text") && strchr(field_text(value, "text"), '\n')) {
            return "Slack would draw a line break in plain_text as a space";
        }
        return is_text(value, rule->limit, rule->shape == PLAIN) ? NULL : rule->reason;
    }
}

static const char *check_value(const json_t *value, const struct rule *rule)
{
    if (!value) {
        return rule->required ? rule->reason : NULL;
    }
    if (rule->count == 0) {
        return check_item(value, rule);
    }
    size_t count = json_array_size(value);
    const char *reason = count == 0 || count > rule->count ? rule->reason : NULL;
    for (size_t i = 0; !reason && i < count; i++) {
        reason = repeats(value, i, "action_id") ? "an action_id appears twice in one block"
                                                : check_item(json_array_get(value, i), rule);
    }
    return reason;
}

static const char *check_fields(const json_t *object, const char *type)
{
    const char *reason = NULL;
    for (size_t i = 0; !reason && i < COUNT_OF(rules); i++) {
        if (strcmp(rules[i].type, type) == 0) {
            reason = check_value(json_object_get(object, rules[i].field), &rules[i]);
        }
    }
    return reason;
}

static const char *check_rich_section(const json_t *elements)
{
    for (size_t i = 0; i < json_array_size(elements); i++) {
        const json_t *element = json_array_get(elements, i);
        if (field_is(element, "type", "text") && !field_has(element, "text")) {
            return "a text element cannot be empty";
        }
        if (emoji_has_shortcode(field_text(element, "text"))) {
            return "Slack would draw a shortcode in a text element as it is";
        }
    }
    return json_array_size(elements) > 0 ? NULL : "a part of rich text needs elements";
}

static const char *check_rich_text(const json_t *parts)
{
    const char *reason = json_array_size(parts) > 0 ? NULL : "rich text needs elements";
    for (size_t i = 0; !reason && i < json_array_size(parts); i++) {
        reason = check_rich_section(json_object_get(json_array_get(parts, i), "elements"));
    }
    return reason;
}

static const char *check_cell(const json_t *cell)
{
    if (field_is(cell, "type", "rich_text")) {
        return check_rich_text(json_object_get(cell, "elements"));
    }
    if (emoji_has_shortcode(field_text(cell, "text"))) {
        return "Slack would draw a shortcode in raw_text as it is";
    }
    return field_is(cell, "type", "raw_number") ||
                   (field_is(cell, "type", "raw_text") && field_has(cell, "text"))
               ? NULL
               : "a table cell is raw_text that is not empty, raw_number or rich_text";
}

static const char *check_table(const json_t *rows)
{
    if (json_array_size(rows) == 0 || json_array_size(rows) > TABLE_ROWS) {
        return "a table takes 1 to 100 rows";
    }
    size_t cells = json_array_size(json_array_get(rows, 0));
    const char *reason = NULL;
    for (size_t i = 0; !reason && i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (cells == 0 || cells > TABLE_CELLS || json_array_size(row) != cells) {
            return "a table's rows take the same number of cells, from 1 to 20";
        }
        for (size_t j = 0; !reason && j < cells; j++) {
            reason = check_cell(json_array_get(row, j));
        }
    }
    return reason;
}

static const char *check_section(const json_t *block)
{
    const json_t *object = json_object_get(block, "text");
    if (!object && !json_object_get(block, "fields")) {
        return "a section needs text or fields";
    }
    const char *text = field_text(object, "text");
    if (json_is_false(json_object_get(object, "emoji")) && emoji_has_shortcode(text)) {
        return "without `emoji`, Slack would draw a shortcode in plain_text as it is";
    }
    size_t lines = 1;
    for (; *text; text++) {
        lines += *text == '\n';
    }
    return lines > UNFOLDED_LINES && !field_flag(block, "expand")
               ? "without `expand`, Slack would fold a tall section"
               : check_fields(block, "section");
}

static const char *check_block(const json_t *block)
{
    const char *type = field_text(block, "type");
    if (!text_lists("section,header,context,actions,divider,image,input,table,rich_text", type)) {
        return "unsupported block type";
    }
    if (text_characters(field_text(block, "block_id")) > ID_LENGTH) {
        return "a block_id takes at most 255 characters";
    }
    if (strcmp(type, "section") == 0) {
        return check_section(block);
    }
    if (strcmp(type, "rich_text") == 0) {
        return check_rich_text(json_object_get(block, "elements"));
    }
    return strcmp(type, "table") == 0 ? check_table(json_object_get(block, "rows"))
                                      : check_fields(block, type);
}

static const char *check_blocks(const json_t *blocks, size_t most)
{
    if (!json_is_array(blocks) || json_array_size(blocks) > most) {
        return "blocks must be a list of at most 50, or 100 in a view";
    }
    const char *reason = field_count(blocks, "type", "table") > 1 ? "only_one_table_allowed" : NULL;
    for (size_t i = 0; !reason && i < json_array_size(blocks); i++) {
        reason = repeats(blocks, i, "block_id") ? "a block_id appears twice"
                                                : check_block(json_array_get(blocks, i));
    }
    return reason;
}

const char *blocks_check_message(const json_t *blocks)
{
    return check_blocks(blocks, MESSAGE_BLOCKS);
}

bool blocks_are_too_long(const json_t *blocks)
{
    char *json = json_dumps(blocks, JSON_COMPACT);
    bool too_long = emoji_stored_length(json) > MESSAGE_LENGTH;
    free(json);
    return too_long;
}

const char *blocks_check_view(const json_t *view, const char *type)
{
    const json_t *blocks = json_object_get(view, "blocks");
    if (!field_is(view, "type", type)) {
        return "the view has the wrong type for this method";
    }
    if (text_characters(field_text(view, "private_metadata")) > PRIVATE_METADATA_LENGTH ||
        text_characters(field_text(view, "callback_id")) > ID_LENGTH) {
        return "private_metadata takes at most 3000 characters, and callback_id 255";
    }
    if (strcmp(type, "modal") == 0 && field_count(blocks, "type", "input") > 0 &&
        !json_object_get(view, "submit")) {
        return "a modal with an input needs a submit button";
    }
    if (strcmp(type, "modal") == 0 && field_count(blocks, "type", "table") > 0) {
        return "a modal takes no table";
    }
    const char *reason = check_fields(view, type);
    return reason ? reason : check_blocks(blocks, VIEW_BLOCKS);
}
