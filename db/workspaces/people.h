/* What we know of players, by workspace. */
#pragma once

#include "db/engine/db.h"

struct profile {
    const char *name;     /* or NULL */
    const char *timezone; /* Slack's word, unchecked; or NULL */
    bool deactivated;
    const char *full_name; /* or NULL. Only written: the view shown_names reads it. */
};

struct person {
    struct profile profile;
    int64_t asked_at;  /* when a look-up was last queued, or 0 */
    int64_t erased_at; /* when they last asked to be forgotten, or 0 */
    /* The first days that can count since then, or 0: being forgotten earns no second try. */
    int first_puzzle;
    int first_side_day;

    /* Only with no name: the workspace's last look-up, and how many there were in its minute. */
    int64_t workspace_asked_at;
    int workspace_asks;
};

/* An erasure of that person waits for the end of the transaction. */
struct db_rows *db_person_request(struct db *db, const char *team, const char *player);

/* All zero for a stranger. */
struct person db_person_read(struct db_rows *rows);

/* Records that a look-up was queued, which makes the player known. */
void db_person_asked(struct db *db, const char *team, const char *player, int64_t now);

/* The same, but leaves the look-up to db_people_take_stale(). */
void db_person_ask_later(struct db *db, const char *team, const char *player, int64_t now);

/*
 * Marks a known player for a look-up if the last was before `named_by`, or for one without a name
 * `unnamed_by`. A deactivated player keeps their name.
 */
void db_person_mark_stale(struct db *db, const char *team, const char *player, int64_t named_by,
                          int64_t unnamed_by);

/*
 * Records look-ups of marked players, and returns their teams and ids: `limit` at most, and for a
 * workspace only as many as bring its look-ups after `since` up to `each`, or while a marked
 * player has no name `each_unnamed`.
 */
struct db_rows *db_people_take_stale(struct db *db, int64_t since, int each, int each_unnamed,
                                     int limit, int64_t now);

/* Stores nothing about someone who is not known. */
void db_person_update(struct db *db, const char *team, const char *player,
                      const struct profile *profile);
