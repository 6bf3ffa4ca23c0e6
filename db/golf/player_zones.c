#include "db/golf/player_zones.h"

#include "core/base/buffer.h"
#include "db/golf/zones.h"

struct zone_spread db_zone_spread(struct db *db, struct channel_key key, const char *zone,
                                  int64_t instant, const char *others)
{
    /* A profile's zone is unchecked, and one that Postgres does not know would fail it all. */
    static const char SELECT[] =
        "SELECT count(*) FILTER (WHERE wall_clock($4, timezone) > wall_clock($4, $3)),"
        " count(*) FILTER (WHERE wall_clock($4, timezone) < wall_clock($4, $3))"
        " FROM (SELECT timezone FROM people WHERE team = $1"
        "   AND player IN (SELECT player FROM score_totals WHERE team = $1 AND channel = $2)"
        "  UNION ALL SELECT unnest(string_to_array($6, ' '))) AS everyone"
        " WHERE timezone = ANY (string_to_array($5, ' '))";
    struct zones zones = db_zones(db);
    struct buffer known = {0};
    for (size_t i = 0; i < zones.count; i++) {
        buffer_printf(&known, "%s%s", i > 0 ? " " : "", zones.names[i]);
    }
    struct db_rows *rows = db_query(db, SELECT,
                                    DB_ARGS(DB_KEY(key), db_text(zone), db_int(instant),
                                            db_text(buffer_text(&known)), db_text(others)));
    buffer_release(&known);
    return db_next(rows) ? (struct zone_spread){db_get_int(rows, 0), db_get_int(rows, 1)}
                         : (struct zone_spread){0};
}
