/* What is kept about days off, besides those that a channel's timeline still holds. */
#pragma once

#include "db/golf/channels.h"

/* The days that an announced round accounts for, and which of them were off. */
struct recorded_days {
    int first;
    int last;
    struct day_list off;
};

/* Oldest first. Rounds from before days off were recorded are left out. */
size_t db_recorded_days(struct db *db, struct channel_key key, const struct recorded_days **days);

/*
 * The second records that the player is told what a day off means, and is false if they had been.
 * It takes what the first asked after the channel was locked, and so waits for nothing.
 */
struct db_rows *db_day_off_note_request(struct db *db, struct channel_key key, const char *player);
bool db_day_off_note_add(struct db_rows *request, struct channel_key key, const char *player);
void db_day_off_notes_forget(struct db *db, const char *team, const char *player);
