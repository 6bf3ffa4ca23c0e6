/*
 * The one way to build a message, a thread's pages or a view. A zeroed message is empty. Write to
 * its line, end the line in a style, and so on; whoever owns the message finishes it once.
 */
#pragma once

#include "server/slack/blocks.h"
#include "server/slack/markup.h"

enum {
    /* In bytes, so it holds whichever characters Slack counts. */
    PAGE_BYTES_MAX = 2800,
    /* By text_size(): under Slack's 4,000 for a text, and its unstated 13,000 or so for blocks. */
    PAGE_SIZE_MAX = 3800,
    BLOCKS_SIZE_MAX = 12000,
    /* Where a list stops, to leave room for saying what it left out. */
    PAGE_LIST_BYTES_MAX = PAGE_BYTES_MAX - 400,
};

/* People's text goes only into the plain styles: mrkdwn has no escape for `*`, `_`, `~` or code. */
enum line_style {
    LINE_MRKDWN,      /* our own words and mentions */
    LINE_SMALL,       /* the same, as a footnote */
    LINE_HINT,        /* a footnote that notifications leave out */
    LINE_PLAIN,       /* anything with people's text in it, escaped */
    LINE_SMALL_PLAIN, /* the same, as a footnote */
    LINE_HEADER,
};

/*
 * A finished message's own member, which Slack never gets: the ids of those whom it shows by name.
 * So a waiting message holds the id of everyone that it concerns, here or in a mention.
 */
#define MESSAGE_CONCERNS "concerns"

/* Another, of a Home with a table: the view to publish if Slack refuses that one. */
#define MESSAGE_VIEW_AS_LINES "view_as_lines"

struct message {
    struct buffer line;    /* being written */
    const char *continued; /* optional: our own mrkdwn, to end the first of several pages */

    /* The rest is the builder's own. */
    struct message *thread;
    json_t *pages;
    json_t *buttons;
    json_t *named;         /* in the line */
    json_t *concerns;      /* of the open page */
    json_t *blocks;        /* of the open page */
    struct buffer text;    /* of the open page, for notifications */
    size_t bytes;          /* of the open page */
    size_t size;           /* the same, by text_size() */
    struct buffer section; /* the lines of the open block */
    size_t section_size;
    enum line_style style; /* of the open block */
    size_t table_page;     /* where the lines of the latest table begin */
    size_t table_block;
    json_t *table_lines; /* the blocks that its one table has replaced */
};

/* Adds a person's name to the line, or their id for NULL. End the line in a plain style. */
void message_add_name(struct message *message, const char *name, const char *user);

/* For a person whose name got into the line in another way. */
void message_note_named(struct message *message, const char *user);

/* A line too long for a page wraps. Neighbours of one style share a block that can hold them. */
void message_end_line(struct message *message, enum line_style style);

/* Adds to the line, and ends it. */
void message_printf(struct message *message, enum line_style style, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Ends a plain line of a list. False, and the line is dropped, if the page would pass `bytes`. */
bool message_end_item(struct message *message, size_t bytes);

/* The next line starts a block, whatever its style. */
void message_end_block(struct message *message);

/* What is written here follows the message's own pages. Only message_finish_pages() keeps it. */
struct message *message_thread(struct message *message);

/*
 * The table takes the place of the lines between these two calls, which stay in the text for
 * notifications. It is dropped if the message has one already, or they do not fit the page.
 */
void message_begin_table(struct message *message);
void message_end_table(struct message *message, json_t *table);

/* A rule across a view. What follows has a page's room. */
void message_add_divider(struct message *message);

/* These take over what they are given. An accessory stands beside a block of one plain line. */
void message_add_block(struct message *message, json_t *block);
void message_add_accessory(struct message *message, json_t *button);

/* Whenever they are added, buttons make one row at the foot of the message or its first page. */
void message_add_button(struct message *message, json_t *button);
size_t message_button_count(const struct message *message);

/* Puts the row of buttons here instead. Those that are added later make another. */
void message_end_buttons(struct message *message);

/* So far, for a view that must stay within Slack's 100. */
size_t message_block_count(const struct message *message);

/*
 * Each of these ends an unfinished line as LINE_MRKDWN, and leaves the message empty. They return
 * one message, which says so if it had to stop short; an array of as many as Slack's limits need;
 * the arguments of views.publish; and a view.
 */
json_t *message_finish(struct message *message);
json_t *message_finish_pages(struct message *message);
json_t *message_finish_home(struct message *message, const char *user);
json_t *message_finish_modal(struct message *message, struct modal modal);

/* A window with a finished message's blocks, less its buttons, which need a message to answer. */
json_t *message_as_modal(const json_t *finished);
bool message_is_empty(const struct message *message);

/* Cuts an answer's blocks, or its view's, to what one message holds. The last block stays. */
void message_shorten(json_t *answer);

/* For a message that will not be sent after all. */
void message_release(struct message *message);

/* A finished message of our own words. */
json_t *message_of_mrkdwn(const char *mrkdwn);
