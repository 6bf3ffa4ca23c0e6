/* The pieces of text that messages share. */
#pragma once

#include "core/base/buffer.h"
#include "core/golf/tally.h"

/* "Wordle 2,015" */
void text_add_puzzle(struct buffer *text, int puzzle);

/* "1 hole", "2 holes" */
void text_add_count(struct buffer *text, int count, const char *noun);

/* What goes before item `index` of `count`: "A, B and C". */
void text_add_separator(struct buffer *text, size_t index, size_t count, const char *conjunction);

/* FNV-1a, as a positive int. */
int text_checksum(const char *text);

/* "(7) + 4 = 11", with (7) a missed hole; past five holes "24, level par · latest 5, 4, 3". */
void text_add_card(struct buffer *text, const struct card *card);

/* The first of those, however long it is. */
void text_add_whole_card(struct buffer *text, const struct card *card);

/* "3 holes", "a week's holes" */
void text_add_round_length(struct buffer *text, const struct format *format);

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

/* "8:00 AM", as Slack shows times. */
void text_add_clock(struct buffer *text, int minute);

/* The channel's coming midnight, for a reader in the zone `readers`, which is NULL if unknown. */
void text_add_midnight(struct buffer *text, int64_t instant, const char *timezone,
                       const char *readers);

/* "21 Dec", with the year unless it is that of `today`. */
void text_add_date(struct buffer *text, int day, int today);

/* "for 21 Dec", "from 21 Dec to 23 Dec", "from 21 Dec on" */
void text_add_period(struct buffer *text, struct period days, int today);

/* "3.67" */
void text_add_hundredths(struct buffer *text, int hundredths);
