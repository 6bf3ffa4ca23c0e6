/*
 * The jobs that post a room's card and keep it up to date. Each draws the room as it is when the
 * job runs, so all that happened while it waited costs one call.
 */
#pragma once

#include "db/rooms/rooms.h"
#include "server/outbox/job.h"

extern const struct job_kind CARD_POST_JOB;
extern const struct job_kind CARD_REDRAW_JOB;

/* If Slack refuses the card, the room is deleted and `response_url`, unless NULL, is told why. */
void card_enqueue_post(struct db *db, const struct stored_room *stored, const char *response_url,
                       int64_t now);

void card_enqueue_redraw(struct db *db, struct room_key key, int64_t now);

/* The same, unless a redraw of the room is waiting. */
void card_ensure_redraw(struct db *db, struct room_key key, int64_t now);
