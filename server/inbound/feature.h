/* A part of the product, as the tables through which the server reaches it. */
#pragma once

#include "server/game/hooks.h"
#include "server/game/ticker.h"
#include "server/inbound/command.h"
#include "server/inbound/events.h"
#include "server/outbox/job.h"

/* Every member is optional. Each table ends with a zeroed entry. */
struct feature {
    const struct command *commands;
    const struct interaction_route *interactions;
    const struct event_type *events;
    const struct job_kind *const *jobs;

    const struct sweep *sweep; /* at each tick */
    struct game_hooks game;

    /* Add lines about a player in a channel, to `stats` and to their own Home. Take no locks. */
    void (*add_to_stats)(struct message *message, const struct game *game, const char *player);
    void (*add_to_home)(struct message *message, const struct game *game, const char *player);

    /* Channels for someone's Home, besides those in which they play golf. Returns how many. */
    size_t (*find_channels)(struct db *db, const char *team, const char *player,
                            const char ***channels);

    /* Erases a person. What must stay passes to `anonymous`, an id that is nobody's. */
    void (*forget)(struct db *db, const char *team, const char *user, const char *anonymous,
                   int64_t now);
};

/* Once, before any thread starts. The list ends with NULL, and must last. */
void features_set(const struct feature *const *list);
const struct feature *const *features(void);
