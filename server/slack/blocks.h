/* Block Kit's objects. Each function returns a new value, and takes over any that it is given. */
#pragma once

#include "server/base/json.h"

/* `value` may be NULL. */
json_t *block_button(const char *label, const char *action_id, const char *value);

/* These return the button: in red, or asking "Are you sure?" with a warning and a way out. */
json_t *block_button_in_red(json_t *button);
json_t *block_button_asking(json_t *button, const char *warning, const char *way_out);

/* One line to type in, which has the focus. */
json_t *block_input(const char *block_id, const char *label, const char *action_id, int length_max);

/*
 * A form's field, whose block and element both have `id`. It is a menu if it has `choices`, an
 * array of texts that include `value`, and else a line to type in.
 */
json_t *block_field(const char *id, const char *label, const char *hint, const char *value,
                    json_t *choices);

/* Fields that take one file, and a member or nobody. */
json_t *block_file_field(const char *id, const char *label);
json_t *block_member_field(const char *id, const char *label, const char *hint);

/* What a menu or a line holds in a view that Slack has sent, or NULL. */
const char *view_field_value(const json_t *view, const char *id);

/* A table has a row of headings. Append arrays of cells to its `rows`. */
json_t *block_table(void);
void block_table_add_column(json_t *table, const char *heading, bool to_the_right);
json_t *block_cell(const char *escaped);

/* All but the title may be NULL. */
struct modal {
    const char *title;
    const char *submit;
    const char *close;
    const char *callback_id;
    const char *metadata;
};

/* The rest is for message.c, which chooses the block for each line. */
json_t *block_mrkdwn(const char *mrkdwn);
json_t *block_plain(const char *escaped);
json_t *block_plain_beside(const char *line, json_t *button);
json_t *block_context(const char *mrkdwn);
json_t *block_plain_context(const char *text);
json_t *block_header(const char *text);
json_t *block_divider(void);
json_t *block_actions(json_t *buttons);
json_t *view_home(json_t *blocks);
json_t *view_modal(struct modal modal, json_t *blocks);
