/* Rounds that were announced before there were Cups: a channel's first `backlog`. */
#pragma once

#include "core/golf/cup_book.h"
#include "db/golf/channels.h"

/* Locks a free channel that has any, after the first `skip`. False if there is none. */
bool db_backlog_lock_channel(struct db *db, int skip, struct channel_key *key);

/* The last of them to end before `day`: its number or 0, and its last day or -1. */
struct backlog_round {
    int number;
    int last_day;
};
struct backlog_round db_backlog_before(struct db *db, struct channel_key key, int backlog, int day);

/* Enters those that ended on these days into the book, all of whose memory is its own arena's. */
void db_backlog_enter(struct db *db, struct channel_key key, int backlog, struct period days,
                      struct cup_book *book);
