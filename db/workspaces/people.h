/* What we know of players, by workspace. */
#pragma once

#include "db/engine/db.h"

struct profile {
    const char *name;     /* or NULL */
    const char *timezone; /* Slack's word, unchecked; or NULL */
    bool deactivated;
};

struct person {
    struct profile profile;
    int64_t asked_at;  /* when a look-up was last queued, or 0 */
    int64_t erased_at; /* when they last asked to be forgotten, or 0 */
};

struct db_rows *db_person_request(struct db *db, const char *team, const char *player);

/* All zero for a stranger. */
struct person db_person_read(struct db_rows *rows);

/* Records that a look-up was queued, which makes the player known. */
void db_person_asked(struct db *db, const char *team, const char *player, int64_t now);

/* Stores nothing about someone who is not known. */
void db_person_update(struct db *db, const char *team, const char *player,
                      const struct profile *profile);
