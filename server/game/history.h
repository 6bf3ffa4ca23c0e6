/*
 * Reads a stretch of a channel's history, threads included, and takes in its shares without a
 * word. That includes new replies in threads begun up to 7 days before the stretch.
 * The reader's place is kept in the payload of a job, whose hooks call these.
 */
#pragma once

#include "server/game/game.h"
#include "server/outbox/job.h"

/* A payload for the messages from `oldest` up to `latest`. The job may add members of its own. */
json_t *history_payload(const struct game *game, int64_t oldest, int64_t latest);

/* Leaves out what is older than `oldest`, unless that is the whole stretch. */
void history_skip_to(struct job *job, int64_t oldest);

/* Whether no page has been read yet, and the stretch has nothing older than `oldest`. */
bool history_is_untouched_since(const struct job *job, int64_t oldest);

void history_prepare(struct db *db, struct job *job);

/*
 * Takes in the page that `reply` holds. Adds to `submissions` those that were new. A page that
 * would keep live shares from the channel fails the transaction, and is read again in halves.
 */
enum job_step history_take_page(struct game *game, struct job *job, const json_t *reply,
                                int64_t *submissions);

/* After a failed call: true if the reader has found a way past it, and the job should continue. */
bool history_recover(struct job *job);

/* Whether nothing is left to read, which history_recover() can bring about. */
bool history_is_finished(const struct job *job);
