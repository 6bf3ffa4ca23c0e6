/* The steps of forgetting a person, in the order in which they must be taken. */
#pragma once

#include "db/outbox/outbox.h"

struct erasure {
    const char *team;
    const char *user;
    const char *anonymous; /* the id that takes over their scores */
    int64_t now;
};

/*
 * Locks every channel of the workspace, since an import may be about to bring their shares into
 * any of them, and bars what they have sent so far from being taken in again.
 */
void db_erasure_begin(struct db *db, const struct erasure *erasure);

/* Replaces their profile by the anonymous player's. Returns the name they had, or NULL. */
const char *db_erasure_replace_person(struct db *db, const struct erasure *erasure);

/* Passes on submissions and cards, and drops the rest of their shares and roles. */
void db_erasure_pass_scores(struct db *db, const struct erasure *erasure);

/* Deletes the lanes that are named after them, with their jobs. */
void db_erasure_drop_lanes(struct db *db, const struct erasure *erasure);

/* A job in the outbox, or a held post. */
struct unsent {
    struct lane_key lane; /* a held post's has no name */
    int64_t id;
    const char *payload;
};

size_t db_unsent_read(struct db *db, const char *team, struct unsent **unsent);

/* A lane that is left empty goes when it is next claimed. */
void db_unsent_delete(struct db *db, const struct unsent *unsent);

/* Does nothing to a job that has made progress since it was read. */
void db_unsent_rewrite(struct db *db, const struct unsent *unsent, const char *payload);
