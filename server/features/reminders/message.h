/* What reminders say. */
#pragma once

#include "core/text/reading.h"
#include "db/golf/reminders.h"
#include "server/base/json.h"
#include "server/game/deadline.h"

/* The start of the action_id of a button whose value is a time. */
#define REMINDER_ACTION "remind_at"

#define REMINDER_STOP_ACTION "remind_stop"

/* When a share of the puzzle counts in the channel. */
struct nudge {
    const char *channel;
    int puzzle;
    int64_t opens_at;
    struct deadline deadline;
    int64_t now;
    const char *readers_zone; /* or NULL */
    bool on_channel_clock;    /* for want of the player's own */
};

json_t *reminder_nudge_message(const struct nudge *nudge);

/* `moved_from` is the channel that it used to be for, or NULL. */
json_t *reminder_set_message(const struct reminder *reminder, const char *moved_from);

/* `reminder` is NULL if there is none. */
json_t *reminder_status_message(const struct reminder *reminder);

json_t *reminder_off_message(bool was_on);
json_t *reminder_misread_message(const struct reading *reading);
