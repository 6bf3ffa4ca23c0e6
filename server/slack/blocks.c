#include "server/slack/blocks.h"

#include <string.h>

#include "core/text/markup.h"
#include "server/slack/markup.h"

static json_t *plain_text(const char *text)
{
    return json_pack("{s:s, s:s, s:b}", "type", "plain_text", "text", text, "emoji", false);
}

/* Verbatim, or Slack would turn a bare @here into a notification. */
static json_t *mrkdwn_text(const char *text)
{
    struct buffer marked = {0};
    while (*text != '\0') {
        size_t length = text_struck_length(text);
        if (length > 0) {
            buffer_printf(&marked, "~%c~", *text);
        } else {
            length = 1 + strcspn(text + 1, "0123456789");
            buffer_add_bytes(&marked, text, length);
        }
        text += length;
    }
    json_t *object = json_pack("{s:s, s:s, s:b}", "type", "mrkdwn", "text", buffer_text(&marked),
                               "verbatim", true);
    buffer_release(&marked);
    return object;
}

json_t *block_mrkdwn(const char *mrkdwn)
{
    /* Expanded, or a tall one would fold behind "Show more". */
    return json_pack("{s:s, s:o, s:b}", "type", "section", "text", mrkdwn_text(mrkdwn), "expand",
                     true);
}

static void end_words(json_t *elements, struct buffer *words)
{
    if (words->length > 0) {
        json_array_append_new(elements,
                              json_pack("{s:s, s:s}", "type", "text", "text", words->bytes));
        buffer_clear(words);
    }
}

/* Rich text keeps line breaks, which plain_text does not. It knows no entities or shortcodes. */
json_t *block_plain(const char *escaped)
{
    json_t *elements = json_array();
    struct buffer words = {0};
    size_t length = strlen(escaped);
    for (size_t at = 0; at < length;) {
        size_t shortcode = text_shortcode_length(escaped, at);
        size_t struck = text_struck_length(escaped + at);
        if (struck > 0) {
            end_words(elements, &words);
            json_array_append_new(elements,
                                  json_pack("{s:s, s:s#, s:{s:b}}", "type", "text", "text",
                                            escaped + at, 1, "style", "strike", true));
            at += struck;
        } else if (shortcode > 0) {
            end_words(elements, &words);
            json_array_append_new(elements, json_pack("{s:s, s:s%}", "type", "emoji", "name",
                                                      escaped + at + 1, shortcode - 2));
            at += shortcode;
        } else {
            char byte = markup_take_byte(escaped, length, &at);
            buffer_add_bytes(&words, &byte, 1);
        }
    }
    end_words(elements, &words);
    buffer_release(&words);
    return json_pack("{s:s, s:[{s:s, s:o}]}", "type", "rich_text", "elements", "type",
                     "rich_text_section", "elements", elements);
}

json_t *block_plain_beside(const char *line, json_t *button)
{
    return json_pack("{s:s, s:{s:s, s:s, s:b}, s:o}", "type", "section", "text", "type",
                     "plain_text", "text", line, "emoji", true, "accessory", button);
}

json_t *block_context(const char *mrkdwn)
{
    return json_pack("{s:s, s:[o]}", "type", "context", "elements", mrkdwn_text(mrkdwn));
}

json_t *block_plain_context(const char *text)
{
    return json_pack("{s:s, s:[o]}", "type", "context", "elements", plain_text(text));
}

json_t *block_header(const char *text)
{
    return json_pack("{s:s, s:o}", "type", "header", "text", plain_text(text));
}

json_t *block_button(const char *label, const char *action_id, const char *value)
{
    return json_pack("{s:s, s:o, s:s, s:s*}", "type", "button", "text", plain_text(label),
                     "action_id", action_id, "value", value);
}

json_t *block_button_in_red(json_t *button)
{
    json_set_text(button, "style", "danger");
    return button;
}

json_t *block_button_asking(json_t *button, const char *warning, const char *way_out)
{
    json_object_set_new(button, "confirm",
                        json_pack("{s:o, s:o, s:O, s:o}", "title", plain_text("Are you sure?"),
                                  "text", plain_text(warning), "confirm",
                                  json_object_get(button, "text"), "deny", plain_text(way_out)));
    return button;
}

json_t *block_actions(json_t *buttons)
{
    return json_pack("{s:s, s:o}", "type", "actions", "elements", buttons);
}

json_t *block_divider(void)
{
    return json_pack("{s:s}", "type", "divider");
}

json_t *block_input(const char *block_id, const char *label, const char *action_id, int length_max)
{
    return json_pack("{s:s, s:s, s:o, s:{s:s, s:s, s:i, s:b}}", "type", "input", "block_id",
                     block_id, "label", plain_text(label), "element", "type", "plain_text_input",
                     "action_id", action_id, "max_length", length_max, "focus_on_load", true);
}

static json_t *option_of(const char *text)
{
    return json_pack("{s:o, s:s}", "text", plain_text(text), "value", text);
}

static json_t *menu_of(const char *id, const char *value, json_t *choices)
{
    json_t *options = json_array();
    for (size_t i = 0; i < json_array_size(choices); i++) {
        json_array_append_new(options, option_of(json_string_value(json_array_get(choices, i))));
    }
    json_decref(choices);
    return json_pack("{s:s, s:s, s:o, s:o*}", "type", "static_select", "action_id", id, "options",
                     options, "initial_option", value != NULL ? option_of(value) : NULL);
}

json_t *block_field(const char *id, const char *label, const char *hint, const char *value,
                    json_t *choices)
{
    json_t *element = choices != NULL ? menu_of(id, value, choices)
                                      : json_pack("{s:s, s:s, s:s*}", "type", "plain_text_input",
                                                  "action_id", id, "initial_value", value);
    return json_pack("{s:s, s:s, s:o, s:o, s:o}", "type", "input", "block_id", id, "label",
                     plain_text(label), "hint", plain_text(hint), "element", element);
}

json_t *block_file_field(const char *id, const char *label)
{
    return json_pack("{s:s, s:s, s:o, s:{s:s, s:s, s:i}}", "type", "input", "block_id", id, "label",
                     plain_text(label), "element", "type", "file_input", "action_id", id,
                     "max_files", 1);
}

json_t *block_member_field(const char *id, const char *label, const char *hint)
{
    return json_pack("{s:s, s:s, s:o, s:o, s:b, s:{s:s, s:s}}", "type", "input", "block_id", id,
                     "label", plain_text(label), "hint", plain_text(hint), "optional", true,
                     "element", "type", "users_select", "action_id", id);
}

const char *view_field_value(const json_t *view, const char *id)
{
    const json_t *values = json_object_get(json_object_get(view, "state"), "values");
    const json_t *state = json_object_get(json_object_get(values, id), id);
    const json_t *option = json_object_get(state, "selected_option");
    return json_text_at(option != NULL ? option : state, "value");
}

json_t *block_table(void)
{
    return json_pack("{s:s, s:[], s:[[]]}", "type", "table", "column_settings", "rows");
}

static json_t *raw_cell(const char *text)
{
    return json_pack("{s:s, s:s}", "type", "raw_text", "text", text);
}

void block_table_add_column(json_t *table, const char *heading, bool to_the_right)
{
    json_array_append_new(json_object_get(table, "column_settings"),
                          json_pack("{s:s}", "align", to_the_right ? "right" : "left"));
    json_array_append_new(json_array_get(json_object_get(table, "rows"), 0), raw_cell(heading));
}

/* Raw text is a third of the size, but has no emoji or strike, and may not be literal. */
json_t *block_cell(const char *escaped)
{
    bool simple = strpbrk(escaped, "&:@") == NULL && strstr(escaped, TEXT_STRUCK) == NULL;
    return simple ? raw_cell(escaped) : block_plain(escaped);
}

json_t *view_home(json_t *blocks)
{
    enum {
        VIEW_BLOCKS_MAX = 100
    };
    while (json_array_size(blocks) > VIEW_BLOCKS_MAX) { /* the last says what is left out */
        json_array_remove(blocks, VIEW_BLOCKS_MAX - 1);
    }
    return json_pack("{s:s, s:o}", "type", "home", "blocks", blocks);
}

json_t *view_modal(struct modal modal, json_t *blocks)
{
    return json_pack("{s:s, s:s*, s:s*, s:o, s:o*, s:o*, s:o}", "type", "modal", "callback_id",
                     modal.callback_id, "private_metadata", modal.metadata, "title",
                     plain_text(modal.title), "submit",
                     modal.submit != NULL ? plain_text(modal.submit) : NULL, "close",
                     modal.close != NULL ? plain_text(modal.close) : NULL, "blocks", blocks);
}
