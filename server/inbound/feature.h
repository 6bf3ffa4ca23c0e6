/* A part of the product, as the tables through which the server reaches it. */
#pragma once

#include "core/base/board.h"
#include "db/workspaces/erasures.h"
#include "server/game/hooks.h"
#include "server/game/ticker.h"
#include "server/http/server.h"
#include "server/inbound/command.h"
#include "server/inbound/events.h"
#include "server/outbox/job.h"

enum board_on_home {
    BOARD_NOT_ON_HOME,
    BOARD_OWN_ROW_ON_HOME,
    BOARD_TOP_ON_HOME,
};

/* A board that a feature keeps for a channel. */
struct board_offer {
    const char *name;  /* of the command that shows it, which Home has a button for */
    const char *label; /* "Past rounds" */

    /*
     * Fills an empty board, and takes no locks. `argument` is as the command takes it, or "" for
     * the present, and comes unchecked. False if it makes no sense, or the channel has no such
     * board.
     */
    bool (*describe)(struct board *board, const struct game *game, const char *argument);
    enum board_on_home on_home;
};

/* Every member is optional. Each table ends with a zeroed entry. */
struct feature {
    const struct command *commands;
    const struct interaction_route *interactions;
    const struct event_type *events;
    const struct job_kind *const *jobs;
    const struct board_offer *boards;
    const struct route *routes; /* their context is the struct inbound */

    const struct sweep *sweep; /* at each tick */
    struct game_hooks game;

    /* Add lines about a player in a channel, to `stats` and to their own Home. Take no locks. */
    void (*add_to_stats)(struct message *message, const struct game *game, const char *player);
    void (*add_to_home)(struct message *message, const struct game *game, const char *player);

    /* The same for `card` and `stats` when the player asks about themselves, in private. */
    void (*add_to_own_card)(struct message *message, const struct game *game, const char *player);
    void (*add_to_own_stats)(struct message *message, const struct game *game, const char *player);

    /* Channels for someone's Home, besides those in which they play golf. Returns how many. */
    size_t (*find_channels)(struct db *db, const char *team, const char *player,
                            const char ***channels);

    /* Erases a person. What must stay passes to its `anonymous`, an id that is nobody's. */
    void (*forget)(struct db *db, const struct erasure *erasure);
};

/* Once, before any thread starts. The list ends with NULL, and must last. */
void features_set(const struct feature *const *list);
const struct feature *const *features(void);
