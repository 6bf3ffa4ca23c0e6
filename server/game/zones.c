#include "server/game/zones.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "core/base/memory.h"

struct cache {
    struct arena texts;
    struct zones zones;
};

static struct cache *_Atomic shared;

static struct cache *copy_of(struct zones zones)
{
    struct cache *cache = memory_new(1, sizeof *cache);
    const char **names = arena_new(&cache->texts, zones.count, sizeof *names);
    for (size_t i = 0; i < zones.count; i++) {
        names[i] = arena_copy_text(&cache->texts, zones.names[i]);
    }
    cache->zones = (struct zones){names, zones.count};
    return cache;
}

/* With no lock, so that nobody waits past their own deadline for someone else's query. */
struct zones zones_known(struct db *db)
{
    struct cache *first = atomic_load(&shared);
    if (first != NULL) {
        return first->zones;
    }
    struct zones zones = db_zones(db);
    if (db_failed(db)) {
        return (struct zones){0};
    }
    struct cache *ours = copy_of(zones);
    if (atomic_compare_exchange_strong(&shared, &first, ours)) {
        return ours->zones;
    }
    arena_release(&ours->texts);
    free(ours);
    return first->zones;
}
