/*
 * Block Kit, and the pieces of text that messages share.
 *
 * What people wrote goes through text_add_escaped(), and then only into plain text: mrkdwn has no
 * escape for `*`, `_`, `~` and backticks.
 */
#pragma once

#include "core/golf/tally.h"
#include "server/base/json.h"

/* Each returns a new value. */
json_t *block_mrkdwn(const char *text);
json_t *block_plain(const char *text);
json_t *block_context(const char *mrkdwn);
json_t *block_plain_context(const char *text);
json_t *block_header(const char *text);
json_t *block_button(const char *label, const char *action_id, const char *value);

/* Takes over the array of buttons. */
json_t *block_actions(json_t *elements);

/* A message that links, unfurls and formats nothing by itself. Takes over `blocks`. */
json_t *message_new(const char *text, json_t *blocks);

/* One section of our own mrkdwn. Its top-level text is the same without the bold. */
json_t *message_of_mrkdwn(const char *mrkdwn);

/* The same, and releases the buffer. */
json_t *message_finish(struct buffer *mrkdwn);

/* Takes over `block`. */
void message_add_block(json_t *message, json_t *block);

void text_add_escaped(struct buffer *text, const char *untrusted);
void text_add_without_bold(struct buffer *text, const char *mrkdwn);

/* The escaped name, or the id where there is none. */
void text_add_name(struct buffer *text, const char *name, const char *user);

/* "Wordle 2,015" */
void text_add_puzzle(struct buffer *text, int puzzle);

/* "1 hole", "2 holes" */
void text_add_count(struct buffer *text, int count, const char *noun);

/* "7 + 4 = 11", or for one hole "4". */
void text_add_card(struct buffer *text, const struct card *card);

/* "2 under par", "level par" */
void text_add_to_par(struct buffer *text, const struct card *card);

/* "4", or "X" for a puzzle that was not solved. */
const char *text_score(int score);

/*
 * An instant on each reader's own clock, with or without the day. A client that cannot work that
 * out shows the channel's `minute` and `timezone`.
 */
void text_add_time(struct buffer *text, int64_t instant, bool with_day, int minute,
                   const char *timezone);
