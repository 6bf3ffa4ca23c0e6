/* Recent presses of the button that shows an answer to the channel. */
#pragma once

#include "db/golf/channels.h"

/* False if the press is known already. Also forgets the channel's old presses. */
bool db_shown_answer_add(struct db *db, struct channel_key key, int64_t pressed_at);
