#include "server/outbox/lanes.h"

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

const char *lane_beginning(struct db *db, const char *name)
{
    return db_printf(db, "%s" BEFORE_PERSON, name);
}

const char *lane_ending(struct db *db, const char *user)
{
    return db_printf(db, BEFORE_PERSON "%s", user);
}
