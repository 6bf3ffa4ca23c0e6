/* Reads and writes the rows of db/archive/parts.h. For one thread only. */
#pragma once

#include "db/archive/parts.h"
#include "db/rooms/rooms.h"

/* In the rows of these two, the columns are the part's fields that are in the file, as text. */

/* The channel or workspace that follows `after`, which at first is two empty texts. */
struct db_rows *db_archive_next(struct db *db, enum part_id part, struct channel_key filter,
                                struct channel_key after);

/* `args` are the part's inherited fields, and then its argument if it has one. */
struct db_rows *db_archive_read(struct db *db, enum part_id part, struct db_args args);

/* `values` are the part's fields that have a column. */
void db_archive_write(struct db *db, enum part_id part, struct db_args values);

/* Also true of an id that a channel used to have. */
bool db_archive_has_channel(struct db *db, struct channel_key key);
bool db_archive_has_room(struct db *db, struct room_key key);

/* Where a restored channel stands. */
struct archive_standing {
    int joined_day;
    int active_day;
    int standings_day;
    int check_day;
    int64_t checked_until;
    int announced_rounds;
    int announced_through;
    int rounds_without_cup; /* the first so many get theirs from a recount */
};

/* Once the channel's lists are written. */
void db_archive_complete_channel(struct db *db, struct channel_key key,
                                 const struct archive_standing *standing);

/* Has the next nightly check ask Slack for the names of the channel's players. */
void db_archive_introduce_players(struct db *db, struct channel_key key);

/* Adds what an erasure needs to the posts that 0.1.0 queued, so comes before any erasure. */
void db_archive_convert_posts(struct db *db);

/*
 * Once everything is written. A check with no job in the channel's `check_lane` starts afresh.
 * Columns 0 and 1 of the rows are rooms whose card is out of date.
 */
struct db_rows *db_archive_complete(struct db *db, const char *check_lane);

/* Has a row, the team and the player, if a share is there that an erasure should have taken. */
struct db_rows *db_archive_find_erased(struct db *db);

/*
 * Those whom the file names without knowing of their erasure: team, player, the erasure's time, and
 * whether they have a new record. Comes before any change to rows that the file did not bring.
 */
struct db_rows *db_archive_find_returned(struct db *db);
