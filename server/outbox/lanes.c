#include "server/outbox/lanes.h"

#include "core/base/memory.h"

#define BEFORE_PERSON ":"

struct lane_key lane_of_channel(struct channel_key key, const char *name)
{
    return (struct lane_key){key.team, key.channel, name};
}

struct lane_key lane_of_workspace(const char *team, const char *name)
{
    return (struct lane_key){team, "", name};
}

struct lane_key lane_of_person(struct db *db, const char *team, const char *name, const char *user)
{
    return lane_of_workspace(team, db_printf(db, "%s" BEFORE_PERSON "%s", name, user));
}

struct lane_key lane_copy(struct arena *texts, struct lane_key lane)
{
    return (struct lane_key){arena_copy_text(texts, lane.team),
                             arena_copy_text(texts, lane.channel),
                             arena_copy_text(texts, lane.name)};
}

const char *lane_beginning(struct db *db, const char *name)
{
    return db_printf(db, "%s" BEFORE_PERSON, name);
}

const char *lane_ending(struct db *db, const char *user)
{
    return db_printf(db, BEFORE_PERSON "%s", user);
}
