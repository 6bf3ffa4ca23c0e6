/* With `replies board`, each hole's one post of live standings (Q1). */
#pragma once

#include "server/game/game.h"
#include "server/outbox/job.h"

extern const struct job_kind BOARD_JOB;

/* Call it when a score has changed. Does nothing in a channel without boards. */
void board_refresh(struct game *game);

/* Counts a reply, and offers the organiser a board on the first busy day. */
void board_count_reply(struct game *game);
