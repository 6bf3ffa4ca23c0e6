#include "test/sandbox/render.h"

#include <stdlib.h>
#include <string.h>

static void write_element(const struct render *render, const json_t *element);

static void write_elements(const struct render *render, const json_t *list, const char *separator)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        fputs(i > 0 ? separator : "", render->out);
        write_element(render, json_array_get(list, i));
    }
}

static void write_label(const struct render *render, const json_t *element)
{
    fputs(render->chat->colour ? "\033[36m[" : "[", render->out);
    render_text_object(render, json_object_get(element, "text"));
    fputs(render->chat->colour ? "]\033[39m" : "]", render->out);
}

static void write_literally(const struct render *render, const char *text)
{
    for (; *text; text++) {
        if ((unsigned char)*text >= ' ' || *text == '\n') {
            fputc(*text, render->out);
        }
    }
}

/* A star marks the option that is chosen. */
static void write_menu(const struct render *render, const json_t *menu)
{
    const json_t *options = json_object_get(menu, "options");
    for (size_t i = 0; i < json_array_size(options); i++) {
        const json_t *option = json_array_get(options, i);
        write_label(render, option);
        fputs(json_equal(option, json_object_get(menu, "initial_option")) ? "*" : "", render->out);
    }
}

/* Elements, options, table cells and the parts of rich text. */
static void write_element(const struct render *render, const json_t *element)
{
    const char *type = field_text(element, "type");
    const json_t *children = json_object_get(element, "elements");
    if (json_is_object(json_object_get(element, "text"))) {
        write_label(render, element);
    } else if (children) {
        write_elements(render, children, text_lists("rich_text,rich_text_list", type) ? "\n" : "");
    } else if (field_is(element, "type", "static_select")) {
        write_menu(render, element);
    } else if (text_lists("plain_text_input,users_select,file_input", type)) {
        fprintf(render->out, "[%s]", field_text_or(element, "initial_value", "_____"));
    } else if (field_is(element, "type", "image")) {
        fprintf(render->out, "(image: %s)", field_text(element, "alt_text"));
    } else if (field_is(element, "type", "user")) {
        fprintf(render->out, "@%s",
                transcript_user_name(render->chat, field_text(element, "user_id")));
    } else if (field_is(element, "type", "text")) {
        bool struck = json_is_true(json_object_get(json_object_get(element, "style"), "strike"));
        fputs(struck ? "~" : "", render->out);
        write_literally(render, field_text(element, "text"));
        fputs(struck ? "~" : "", render->out);
    } else if (field_is(element, "type", "emoji")) {
        char *shortcode = text_format(":%s:", field_text(element, "name"));
        render_text(render, shortcode, false);
        free(shortcode);
    } else if (json_is_number(json_object_get(element, "value")) && !field_has(element, "text")) {
        fprintf(render->out, "%g", json_number_value(json_object_get(element, "value")));
    } else {
        render_text_object(render, element);
    }
}

static void write_section(const struct render *render, const json_t *block)
{
    const json_t *text = json_object_get(block, "text");
    const json_t *fields = json_object_get(block, "fields");
    const json_t *accessory = json_object_get(block, "accessory");
    render_text_object(render, text);
    fputs(text && fields ? "\n" : "", render->out);
    write_elements(render, fields, "\n");
    if (accessory) {
        fputs("  ", render->out);
        write_element(render, accessory);
    }
}

static char *cell_text(const struct render *render, const json_t *cell)
{
    struct text text;
    struct render apart = {render->chat, text_open(&text), render->zone};
    if (field_is(cell, "type", "raw_text")) {
        write_literally(&apart, field_text(cell, "text"));
    } else {
        write_element(&apart, cell);
    }
    return text_close(&text);
}

/* Emoji take two places in a terminal. */
static size_t width_of(const char *text)
{
    size_t width = text_characters(text);
    for (; (text = strchr(text, '\xF0')); text++) {
        width++;
    }
    return width;
}

static size_t column_width(const struct render *render, const json_t *rows, size_t column)
{
    size_t widest = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        char *text = cell_text(render, json_array_get(json_array_get(rows, i), column));
        widest = width_of(text) > widest ? width_of(text) : widest;
        free(text);
    }
    return widest;
}

static void write_table(const struct render *render, const json_t *block)
{
    const json_t *rows = json_object_get(block, "rows");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        fputs(i > 0 ? "\n|" : "|", render->out);
        for (size_t j = 0; j < json_array_size(row); j++) {
            const json_t *column = json_array_get(json_object_get(block, "column_settings"), j);
            char *text = cell_text(render, json_array_get(row, j));
            int slack = (int)(column_width(render, rows, j) - width_of(text));
            int before = field_is(column, "align", "right") ? slack : 0;
            fprintf(render->out, " %*s%s%*s |", before, "", text, slack - before, "");
            free(text);
        }
    }
}

static void write_block(const struct render *render, const json_t *block)
{
    if (field_is(block, "type", "section")) {
        write_section(render, block);
    } else if (field_is(block, "type", "header")) {
        fputs("== ", render->out);
        render_text_object(render, json_object_get(block, "text"));
        fputs(" ==", render->out);
    } else if (field_is(block, "type", "divider")) {
        fputs("--------", render->out);
    } else if (field_is(block, "type", "input")) {
        render_text_object(render, json_object_get(block, "label"));
        fputs(": ", render->out);
        write_element(render, json_object_get(block, "element"));
        fputs(json_object_get(block, "hint") ? "  " : "", render->out);
        render_text_object(render, json_object_get(block, "hint"));
    } else if (text_lists("context,actions", field_text(block, "type"))) {
        write_elements(render, json_object_get(block, "elements"), " ");
    } else if (field_is(block, "type", "table")) {
        write_table(render, block);
    } else {
        write_element(render, block);
    }
}

void render_blocks(const struct render *render, const json_t *blocks)
{
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        fputs(i > 0 ? "\n" : "", render->out);
        write_block(render, json_array_get(blocks, i));
    }
}
