/* With `replies board`, each hole's one post of live standings. */
#pragma once

#include "server/game/game.h"
#include "server/outbox/job.h"

extern const struct job_kind LIVE_BOARD_JOB;

/* Call it when a score has changed. Does nothing in a channel without boards. */
void live_board_refresh(struct game *game);

/* Call it for a share that is answered. Yesterday's hole gets its board, if it has none yet. */
void live_board_add_late(struct game *game, const struct round *round, int puzzle);

/* Counts a reply, and offers the organiser a board on the first busy day. */
void live_board_count_reply(struct game *game);
