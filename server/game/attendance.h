/*
 * Whether a player is still in a channel, before its game is shown to them anywhere else. Slack's
 * event for their leaving can be lost, so only a share of the last day vouches for them.
 */
#pragma once

#include "db/engine/db.h"
#include "server/base/json.h"

#define ATTENDANCE_METHOD "conversations.members"

enum attendance {
    ATTENDANCE_UNKNOWN, /* ask Slack, or ask for its next page */
    ATTENDANCE_GONE,
    ATTENDANCE_PRESENT,
};

enum attendance attendance_known(struct db *db, struct channel_key key, const char *player,
                                 int64_t now);

/* The arguments of ATTENDANCE_METHOD. `cursor` is NULL for the first page. */
json_t *attendance_question(const char *channel, const char *cursor);

/* Reads a page of the answer, and records a departure that the last one shows. */
enum attendance attendance_read(struct db *db, struct channel_key key, const char *player,
                                const json_t *reply, int64_t asked_at);
