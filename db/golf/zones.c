#include "db/golf/zones.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "core/base/memory.h"

struct cache {
    struct arena texts;
    struct zones zones;
};

static struct cache *_Atomic shared;

static struct cache *read_zones(struct db_rows *rows)
{
    struct cache *cache = memory_new(1, sizeof *cache);
    const char **names = arena_new(&cache->texts, db_count(rows), sizeof *names);
    for (size_t i = 0; db_next(rows); i++) {
        names[i] = arena_copy_text(&cache->texts, db_get_text(rows, 0));
    }
    cache->zones = (struct zones){names, db_count(rows)};
    return cache;
}

/* With no lock, so that nobody waits past their own deadline for someone else's query. */
struct zones db_zones(struct db *db)
{
    struct cache *first = atomic_load(&shared);
    if (first != NULL) {
        return first->zones;
    }
    static const char SELECT[] =
        "SELECT name FROM pg_timezone_names"
        " WHERE name = 'UTC' OR name ~ '^[A-Z][a-z]+/' ORDER BY name COLLATE \"C\"";
    struct db_rows *rows = db_query(db, SELECT, DB_NO_ARGS);
    if (db_count(rows) == 0) {
        return (struct zones){0};
    }
    struct cache *ours = read_zones(rows);
    if (atomic_compare_exchange_strong(&shared, &first, ours)) {
        return ours->zones;
    }
    arena_release(&ours->texts);
    free(ours);
    return first->zones;
}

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
