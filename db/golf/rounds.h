/* The stored tally. Writes need the channel's lock. */
#pragma once

#include "core/golf/tally.h"
#include "db/golf/channels.h"

/* From the columns `drop` and `ties` of a round, of which the first is `column`. */
struct scoring db_scoring_read(const struct db_rows *rows, int column);

/* Makes way for a new tally. Announced rounds stay. */
void db_rounds_clear(struct db *db, struct channel_key key, int announced_rounds);
void db_round_add(struct db *db, struct channel_key key, const struct tallied_round *tallied);

/* In a recount. The first two change one card of an announced round. */
void db_card_remove(struct db *db, struct channel_key key, int number, const char *player);
void db_card_add(struct db *db, struct channel_key key, int number, const struct card *card);
void db_round_mark_amended(struct db *db, struct channel_key key, int number);
