/* A stretch of a long transaction with memory of its own, so that the whole need not fit. */
#pragma once

#include "db/engine/db.h"

/*
 * Until it is closed, the stage stands in for `db`, which must run nothing. Writes that wait for
 * the commit run when the stage closes, and its db_on_commit() actions never do.
 */
struct db *db_stage_open(struct db *db) __attribute__((returns_nonnull));

/* Runs what is queued, frees the stage's memory and rows, and passes a failure on to `db`. */
void db_stage_close(struct db *db, struct db *stage);
