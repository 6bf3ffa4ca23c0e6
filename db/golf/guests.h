/* Whom the names in imported files stand for. Writes need the channel's lock. */
#pragma once

#include "db/golf/records.h"

/* What is known of a name and an id from a file. */
struct name_record {
    const char *guest; /* the id that the name has as a guest */
    bool guest_has_played;
    bool name_is_forgotten;
    const char *alias; /* the member that it stood for before, or NULL */
    bool id_is_known;
    bool id_is_forgotten;
};
struct db_rows *db_name_request(struct db *db, struct channel_key key, const char *name,
                                const char *plain_name, const char *id);
struct name_record db_name_read(struct db_rows *rows);

/* A row for each of the workspace's members whose name is known: id, name and full name. */
struct db_rows *db_named_members(struct db *db, const char *team);

/* One row: a player's name and, unless they are a guest, their full name. Either may be NULL. */
struct db_rows *db_names_of(struct db *db, const char *team, const char *player);

/* Those with a score in the channel, by name. */
size_t db_guests(struct db *db, struct channel_key key, const struct named_player **guests);

/* These leave alone someone who is known. A tick will ask Slack about the member. */
void db_guest_add(struct db *db, const char *team, const char *guest, const char *name);
void db_member_add(struct db *db, const char *team, const char *player, const char *name,
                   const char *full_name);

/* `imported_at` is 0 for one that no undo takes back. */
void db_alias_set(struct db *db, struct channel_key key, const char *guest, const char *player,
                  int64_t imported_at);

/* The days on which they have a score of any game in the channel, struck or not. */
struct day_list db_days_of_player(struct db *db, struct channel_key key, const char *player);

/* Gives `player` the guest's record. Where both have a score, the player's stays. Then recount. */
void db_guest_merge(struct db *db, struct channel_key key, const char *guest, const char *player);

/* Deletes the workspace's guests of whom no record is left. */
void db_guests_prune(struct db *db, const char *team);

/* In an erasure: bars these names, in plain spelling, and each that they were imported under. */
void db_names_bar(struct db *db, const char *team, const char *player,
                  const char *const plain_names[3], int64_t now);
