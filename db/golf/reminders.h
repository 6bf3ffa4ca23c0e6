/* Reminders. The migration explains each column. */
#pragma once

#include "db/golf/channels.h"

struct reminder {
    struct channel_key key;
    const char *player;
    int minute;
    int64_t set_at;
    int last_day;
    int64_t due_at;
};

/* False if the player has none, or has turned it off. */
bool db_reminder_read(struct db *db, const char *team, const char *player, bool lock,
                      struct reminder *reminder);

/* Stores a new choice of channel and minute. When it last went off is kept. */
void db_reminder_set(struct db *db, const struct reminder *reminder);

/* Stores `last_day` and `due_at` of a locked reminder. */
void db_reminder_plan(struct db *db, const struct reminder *reminder);

/* False if it was not on. */
bool db_reminder_turn_off(struct db *db, const char *team, const char *player);
void db_reminder_delete(struct db *db, const char *team, const char *player);

/* Puts up to `limit` due reminders off until `until`. The rows are their team and player. */
struct db_rows *db_reminders_take_due(struct db *db, int64_t now, int64_t until, int limit);

bool db_player_has_submitted(struct db *db, struct channel_key key, const char *player, int puzzle);
