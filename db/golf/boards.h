/* The posts that show a hole's live standings (Q1). */
#pragma once

#include "db/engine/channel_key.h"
#include "db/engine/db.h"

struct board_page {
    int puzzle;
    int page; /* 0 is in the channel, and the others in its thread */
    const char *ts;
    int drawn; /* a checksum of what it shows, or 0 if that is not certain */
};

/* In order of page. */
size_t db_board_read(struct db *db, struct channel_key key, int puzzle,
                     const struct board_page **pages);

/* Also forgets the boards that are too old to change. */
void db_board_store(struct db *db, struct channel_key key, const struct board_page *page);
