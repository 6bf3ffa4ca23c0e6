/* Reads a channel's whole history into its statistics. */
#pragma once

#include "server/game/game.h"
#include "server/outbox/job.h"

extern const struct job_kind IMPORT_JOB;

/*
 * False if one is under way already. If the channel cannot be told of it, `user` hears why through
 * `response_url`, which may be NULL.
 */
bool import_start(struct game *game, const char *user, const char *response_url);
