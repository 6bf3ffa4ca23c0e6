/* The posts that show a hole's live standings. */
#pragma once

#include "db/outbox/outbox.h"

struct live_board_page {
    int puzzle;
    int page; /* 0 is in the channel, and the others, with gaps perhaps, in its thread */
    const char *ts;
    int drawn; /* a checksum of what it shows, or 0 if that is not certain */
};

/* In order of page. */
size_t db_live_board_read(struct db *db, struct channel_key key, int puzzle,
                          const struct live_board_page **pages);

/* Also forgets the boards that are too old to change. */
void db_live_board_store(struct db *db, struct channel_key key, const struct live_board_page *page);

void db_live_board_redrawn(struct db *db, struct channel_key key, const char *ts, int drawn);

/* With the first page go all the others. False if no page has that `ts`. */
bool db_live_board_forget_page(struct db *db, struct channel_key key, const char *ts);

/* Deletes the lane's other jobs for the same hole. */
void db_live_board_drop_repeats(struct db *db, struct lane_key lane, int64_t job, int hole);
