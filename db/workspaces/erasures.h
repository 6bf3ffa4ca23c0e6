/* The steps of forgetting a person, in the order in which they must be taken. */
#pragma once

#include "db/engine/db.h"

struct erasure {
    const char *team;
    const char *user;
    const char *anonymous; /* the id that takes over their scores */
    int64_t now;
    const char *channels; /* those with a record of them, with spaces between */
};

/* What an erasure would take. */
struct person_records {
    const char *name; /* or NULL */
    int64_t channels;
    int64_t shares;
    int64_t others;
    bool was_erased;
};
struct person_records db_person_records(struct db *db, const char *team, const char *user);

/*
 * Waits for whatever is storing a share of theirs, finds and locks their `channels`, and bars what
 * they have sent so far from being taken in again.
 */
void db_erasure_begin(struct db *db, struct erasure *erasure);

/* The anonymous player gets a profile if there are scores to pass on. */
void db_erasure_add_anonymous(struct db *db, const struct erasure *erasure);
void db_erasure_delete_profile(struct db *db, const struct erasure *erasure);

/* Whether that message is a share of theirs. */
bool db_erasure_covers_share(struct db *db, const struct erasure *erasure, const char *channel,
                             int64_t ts);

/* Passes on submissions and cards, and drops the rest of their shares and roles. */
void db_erasure_pass_scores(struct db *db, const struct erasure *erasure);
