#include "server/slack/pages.h"

#include <string.h>

#include "server/slack/blocks.h"

enum {
    PAGE_BLOCKS_MAX = 40
};

static void end_section(struct pages *pages)
{
    static json_t *(*const MAKE_BLOCK[])(const char *text) = {
        [LINE_MRKDWN] = block_mrkdwn, [LINE_PLAIN] = block_plain, [LINE_SMALL] = block_context};
    if (pages->section.length == 0) {
        return;
    }
    if (pages->blocks == NULL) {
        pages->blocks = json_array();
    }
    json_array_append_new(pages->blocks, MAKE_BLOCK[pages->style](pages->section.bytes));
    buffer_clear(&pages->section);
}

static void end_page(struct pages *pages)
{
    end_section(pages);
    if (pages->messages == NULL) {
        pages->messages = json_array();
    }
    if (pages->blocks != NULL) {
        json_array_append_new(pages->messages, message_new(pages->text.bytes, pages->blocks));
    }
    pages->blocks = NULL;
    pages->bytes = 0;
    buffer_clear(&pages->text);
}

static void add_line(struct pages *pages, enum line_style style, const char *line)
{
    if (style != pages->style) {
        end_section(pages);
        pages->style = style;
    }
    buffer_printf(&pages->section, "%s%s", pages->section.length > 0 ? "\n" : "", line);
    buffer_add(&pages->text, pages->text.length > 0 ? "\n" : "");
    if (style == LINE_PLAIN) {
        buffer_add(&pages->text, line);
    } else {
        text_add_without_bold(&pages->text, line);
    }
    pages->bytes += strlen(line) + 1;
}

void pages_add(struct pages *pages, enum line_style style, const char *line)
{
    if (pages->bytes + strlen(line) > PAGE_BYTES_MAX ||
        json_array_size(pages->blocks) >= PAGE_BLOCKS_MAX) {
        if (pages->continued != NULL && pages->messages == NULL) {
            add_line(pages, LINE_SMALL, pages->continued);
        }
        end_page(pages);
    }
    add_line(pages, style, line);
}

json_t *pages_finish(struct pages *pages)
{
    end_page(pages);
    buffer_release(&pages->text);
    buffer_release(&pages->section);
    return pages->messages;
}
