#include "server/game/attendance.h"

#include <string.h>

#include "core/base/calendar.h"
#include "db/golf/departures.h"
#include "server/slack/call.h"

enum {
    PAGE_MEMBERS = 1000 /* the most that Slack gives */
};

enum attendance attendance_known(struct db *db, struct channel_key key, const char *player,
                                 int64_t now)
{
    if (db_has_departed(db, key, player)) {
        return ATTENDANCE_GONE;
    }
    return db_has_shared_since(db, key, player, now - INSTANT_DAY) ? ATTENDANCE_PRESENT
                                                                   : ATTENDANCE_UNKNOWN;
}

json_t *attendance_question(const char *channel, const char *cursor)
{
    return json_pack("{s:s, s:i, s:s*}", "channel", channel, "limit", PAGE_MEMBERS, "cursor",
                     cursor);
}

enum attendance attendance_read(struct db *db, struct channel_key key, const char *player,
                                const json_t *reply, int64_t asked_at)
{
    const json_t *members = json_object_get(reply, "members");
    for (size_t i = 0; i < json_array_size(members); i++) {
        const char *member = json_string_value(json_array_get(members, i));
        if (member != NULL && strcmp(member, player) == 0) {
            return ATTENDANCE_PRESENT;
        }
    }
    if (slack_next_cursor(reply) != NULL) {
        return ATTENDANCE_UNKNOWN;
    }
    if (json_is_array(members)) {
        db_departure_add(db, key, player, asked_at);
    }
    return ATTENDANCE_GONE;
}
