#include "server/slack/message.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/memory.h"

enum {
    SECTION_SIZE_MAX = 3000,
    MESSAGE_BLOCKS_MAX = 48, /* of Slack's 50: a footnote and buttons may follow */
    PAGE_BLOCKS_MAX = 45,    /* and so may the open block */
    TABLE_ROWS_MAX = 100,
    TABLE_COLUMNS_MAX = 20,
};

static const struct {
    json_t *(*make_block)(const char *text);
    void (*notify)(struct buffer *text, const char *line); /* NULL to leave the line out */
    bool one_line; /* plain_text, in which Slack draws a line break as a space */
} STYLES[] = {
    [LINE_MRKDWN] = {block_mrkdwn, text_add_without_bold, false},
    [LINE_SMALL] = {block_context, text_add_without_bold, false},
    [LINE_HINT] = {block_context, NULL, false},
    [LINE_PLAIN] = {block_plain, buffer_add, false},
    [LINE_SMALL_PLAIN] = {block_plain_context, buffer_add, true},
    [LINE_HEADER] = {block_header, buffer_add, true},
};

static void append(json_t **array, json_t *item)
{
    if (*array == NULL) {
        *array = json_array();
    }
    json_array_append_new(*array, item);
}

void message_end_block(struct message *message)
{
    if (message->section.length > 0) {
        append(&message->blocks, STYLES[message->style].make_block(message->section.bytes));
        buffer_clear(&message->section);
        message->section_size = 0;
    }
}

/* A page links, unfurls and formats nothing by itself. */
static void end_page(struct message *message)
{
    message_end_block(message);
    if (message->blocks != NULL) {
        append(&message->pages,
               json_pack("{s:s, s:o, s:b, s:s, s:b, s:b, s:o}", "text", buffer_text(&message->text),
                         "blocks", message->blocks, "mrkdwn", false, "parse", "none",
                         "unfurl_links", false, "unfurl_media", false, MESSAGE_CONCERNS,
                         message->concerns != NULL ? message->concerns : json_array()));
        message->concerns = NULL;
    }
    message->blocks = NULL;
    message->bytes = 0;
    message->size = 0;
    buffer_clear(&message->text);
}

static void add_line(struct message *message, enum line_style style, const char *line)
{
    size_t size = text_size(line) + 1;
    if (style != message->style || STYLES[style].one_line ||
        message->section_size + size > SECTION_SIZE_MAX) {
        message_end_block(message);
        message->style = style;
    }
    buffer_add(&message->section, message->section.length > 0 ? "\n" : "");
    buffer_add(&message->section, line);
    if (STYLES[style].notify != NULL) {
        buffer_add(&message->text, message->text.length > 0 ? "\n" : "");
        STYLES[style].notify(&message->text, line);
    }
    message->bytes += strlen(line) + 1;
    message->size += size;
    message->section_size += size;
}

void message_note_named(struct message *message, const char *user)
{
    append(&message->named, json_string(user));
}

void message_add_name(struct message *message, const char *name, const char *user)
{
    text_add_name(&message->line, name, user);
    message_note_named(message, user);
}

static void clear_line(struct message *message)
{
    buffer_clear(&message->line);
    json_array_clear(message->named);
}

static void place_line(struct message *message, enum line_style style, const char *line)
{
    if (message->bytes + strlen(line) > PAGE_BYTES_MAX ||
        message->size + text_size(line) > PAGE_SIZE_MAX ||
        json_array_size(message->blocks) >= PAGE_BLOCKS_MAX) {
        if (message->continued != NULL && message->pages == NULL) {
            add_line(message, LINE_SMALL, message->continued);
        }
        end_page(message);
    }
    add_line(message, style, line);
    for (size_t i = 0; i < json_array_size(message->named); i++) {
        append(&message->concerns, json_incref(json_array_get(message->named, i)));
    }
}

void message_end_line(struct message *message, enum line_style style)
{
    const char *rest = buffer_text(&message->line);
    struct buffer part = {0};
    do {
        buffer_clear(&part);
        buffer_add_bytes(&part, rest, text_fitting_length(rest, PAGE_BYTES_MAX));
        place_line(message, style, buffer_text(&part));
        rest += part.length;
    } while (*rest != '\0');
    buffer_release(&part);
    clear_line(message);
}

void message_printf(struct message *message, enum line_style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message->line, format, arguments);
    va_end(arguments);
    message_end_line(message, style);
}

bool message_end_item(struct message *message, size_t bytes)
{
    if (message->size + text_size(buffer_text(&message->line)) > bytes) {
        clear_line(message);
        return false;
    }
    message_end_line(message, LINE_PLAIN);
    return true;
}

struct message *message_thread(struct message *message)
{
    if (message->thread == NULL) {
        message->thread = memory_new(1, sizeof *message->thread);
    }
    return message->thread;
}

static size_t size_of(const json_t *block)
{
    struct buffer json = {0};
    json_write(&json, block);
    size_t size = text_size(buffer_text(&json));
    buffer_release(&json);
    return size;
}

void message_begin_table(struct message *message)
{
    message_end_block(message);
    if (message->table_lines == NULL) {
        message->table_page = json_array_size(message->pages);
        message->table_block = json_array_size(message->blocks);
    }
}

/* Leaves room for all the text that the page may yet take. */
static bool has_room_for(const struct message *message, const json_t *table)
{
    const json_t *rows = json_object_get(table, "rows");
    if (json_array_size(rows) > TABLE_ROWS_MAX ||
        json_array_size(json_array_get(rows, 0)) > TABLE_COLUMNS_MAX) {
        return false;
    }
    size_t size = size_of(table) + PAGE_SIZE_MAX - message->size;
    for (size_t i = 0; i < message->table_block; i++) {
        size += size_of(json_array_get(message->blocks, i));
    }
    return size <= BLOCKS_SIZE_MAX;
}

void message_end_table(struct message *message, json_t *table)
{
    message_end_block(message);
    if (message->table_lines != NULL || message->table_page != json_array_size(message->pages) ||
        message->table_block == json_array_size(message->blocks) || !has_room_for(message, table)) {
        json_decref(table);
        return;
    }
    while (json_array_size(message->blocks) > message->table_block) {
        append(&message->table_lines,
               json_incref(json_array_get(message->blocks, message->table_block)));
        json_array_remove(message->blocks, message->table_block);
    }
    append(&message->blocks, table);
}

void message_add_divider(struct message *message)
{
    end_page(message);
    message_add_block(message, block_divider());
}

void message_add_block(struct message *message, json_t *block)
{
    message_end_block(message);
    append(&message->blocks, block);
}

void message_add_accessory(struct message *message, json_t *button)
{
    append(&message->blocks, block_plain_beside(buffer_text(&message->section), button));
    buffer_clear(&message->section);
    message->section_size = 0;
}

void message_add_button(struct message *message, json_t *button)
{
    append(&message->buttons, button);
}

size_t message_button_count(const struct message *message)
{
    return json_array_size(message->buttons);
}

void message_end_buttons(struct message *message)
{
    if (message->buttons != NULL) {
        message_add_block(message, block_actions(message->buttons));
        message->buttons = NULL;
    }
}

static json_t *part_of_page(const struct message *message, size_t page, const char *member)
{
    return json_object_get(json_array_get(message->pages, page), member);
}

size_t message_block_count(const struct message *message)
{
    size_t count = json_array_size(message->blocks) + (message->section.length > 0);
    for (size_t page = 0; page < json_array_size(message->pages); page++) {
        count += json_array_size(part_of_page(message, page, "blocks"));
    }
    return count;
}

static void release_own(struct message *message)
{
    json_decref(message->table_lines);
    json_decref(message->pages);
    json_decref(message->buttons);
    json_decref(message->named);
    json_decref(message->concerns);
    json_decref(message->blocks);
    buffer_release(&message->line);
    buffer_release(&message->text);
    buffer_release(&message->section);
}

void message_release(struct message *message)
{
    if (message->thread != NULL) {
        release_own(message->thread);
        free(message->thread);
    }
    release_own(message);
    *message = (struct message){0};
}

/* Returns the blocks of the first page. With `as_one` they go on, and only its text ends. */
static json_t *lay_out(struct message *message, bool as_one)
{
    if (message->line.length > 0) {
        message_end_line(message, LINE_MRKDWN);
    }
    end_page(message);
    json_t *blocks = part_of_page(message, 0, "blocks");
    for (size_t page = 1; as_one && page < json_array_size(message->pages); page++) {
        json_array_extend(blocks, part_of_page(message, page, "blocks"));
        json_array_extend(part_of_page(message, 0, MESSAGE_CONCERNS),
                          part_of_page(message, page, MESSAGE_CONCERNS));
    }
    if (message->buttons != NULL) {
        json_array_append_new(blocks, block_actions(json_incref(message->buttons)));
    }
    return blocks;
}

static json_t *release_but(struct message *message, json_t *part)
{
    json_incref(part);
    message_release(message);
    return part;
}

/* Drops the blocks that one message cannot hold, but never the last `kept`. */
static void cut_to_fit(json_t *blocks, size_t kept)
{
    size_t count = json_array_size(blocks);
    if (count <= kept + 1) {
        return;
    }
    size_t size = kept > 0 ? size_of(json_array_get(blocks, count - 1)) : 0;
    size_t fitting = 0;
    for (; fitting < count - kept && fitting < MESSAGE_BLOCKS_MAX; fitting++) {
        size += size_of(json_array_get(blocks, fitting));
        if (size > BLOCKS_SIZE_MAX) {
            break;
        }
    }
    if (fitting < count - kept) {
        while (json_array_size(blocks) > fitting + kept) {
            json_array_remove(blocks, fitting);
        }
        json_array_insert_new(blocks, fitting,
                              block_context("…and more than one message can hold."));
    }
}

void message_shorten(json_t *answer)
{
    json_t *view = json_object_get(answer, "view");
    cut_to_fit(json_object_get(view != NULL ? view : answer, "blocks"), 1);
}

json_t *message_finish(struct message *message)
{
    json_t *blocks = lay_out(message, true);
    cut_to_fit(blocks, message->buttons != NULL ? 1 : 0);
    return release_but(message, json_array_get(message->pages, 0));
}

json_t *message_finish_pages(struct message *message)
{
    lay_out(message, false);
    if (message->thread != NULL) {
        lay_out(message->thread, false);
        json_array_extend(message->pages, message->thread->pages);
    }
    return release_but(message, message->pages);
}

static json_t *home_as_lines(const struct message *message, const json_t *blocks)
{
    json_t *plain = json_array();
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        json_t *block = json_array_get(blocks, i);
        if (json_text_is(block, "type", "table")) {
            json_array_extend(plain, message->table_lines);
        } else {
            json_array_append(plain, block);
        }
    }
    return view_home(plain);
}

json_t *message_finish_home(struct message *message, const char *user)
{
    json_t *blocks = lay_out(message, true);
    json_t *args = json_pack("{s:s, s:o, s:O, s:o*}", "user_id", user, "view",
                             view_home(json_incref(blocks)), MESSAGE_CONCERNS,
                             part_of_page(message, 0, MESSAGE_CONCERNS), MESSAGE_VIEW_AS_LINES,
                             message->table_lines != NULL ? home_as_lines(message, blocks) : NULL);
    message_release(message);
    return args;
}

json_t *message_finish_modal(struct message *message, struct modal modal)
{
    return view_modal(modal, release_but(message, lay_out(message, true)));
}

json_t *message_as_modal(const json_t *finished)
{
    json_t *kept = json_array();
    const json_t *blocks = json_object_get(finished, "blocks");
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        if (!json_text_is(json_array_get(blocks, i), "type", "actions")) {
            json_array_append(kept, json_array_get(blocks, i));
        }
    }
    return view_modal((struct modal){.title = "Wordle Golf", .close = "Close"}, kept);
}

json_t *message_of_mrkdwn(const char *mrkdwn)
{
    struct message message = {0};
    buffer_add(&message.line, mrkdwn);
    return message_finish(&message);
}

bool message_is_empty(const struct message *message)
{
    return message->line.length == 0 && message->bytes == 0 && json_array_size(message->pages) == 0;
}
