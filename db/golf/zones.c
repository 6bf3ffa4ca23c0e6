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
