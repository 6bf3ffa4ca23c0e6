/* Recent commands in messages, and presses of "Show to channel", so that a repeat does nothing. */
#pragma once

#include "db/golf/channels.h"

/* Whether the delivery that arrived at `heard_at` is the message's first. May be asked again. */
bool db_heard_first(struct db *db, struct channel_key key, const char *ts, int64_t heard_at);

void db_heard_prune(struct db *db, int64_t before);

/* False if the press is known already. Also forgets the channel's old presses. */
bool db_shown_answer_add(struct db *db, struct channel_key key, int64_t pressed_at);
