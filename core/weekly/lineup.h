/* Who is in which team. `team` means a workspace in the code, so players' teams are squads. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/base/memory.h"
#include "core/golf/handicap.h"

enum {
    SQUADS_MAX = 12,
    SQUAD_NAME_CHARACTERS_MAX = 40,
    SQUAD_NAME_BYTES_MAX = 4 * SQUAD_NAME_CHARACTERS_MAX,
    SQUAD_PLAYERS_MIN = 2, /* who must play for a day's score */
    SQUAD_NONE = -1,
};

struct squad_member {
    const char *user;
    int squad; /* an index of `names` */
};

/* It holds from its Monday until the next lineup's. */
struct lineup {
    int monday;
    bool playing; /* false while teams are off */
    const char *names[SQUADS_MAX];
    int squad_count;
    struct squad_member *members;
    size_t member_count;
};

struct lineups {
    const struct lineup *list; /* oldest first */
    size_t count;
};

/* The one in force in that week, or NULL unless it is playing with two squads or more. */
const struct lineup *lineups_playing(struct lineups lineups, int monday);

/* Names that differ only in case and accents are the same. */
bool squad_names_agree(const char *left, const char *right);

/* These return a squad, or SQUAD_NONE. The third adds one of a new name, if there is room. */
int lineup_squad_of(const struct lineup *lineup, const char *user);
int lineup_find(const struct lineup *lineup, const char *name);
int lineup_find_or_add(struct lineup *lineup, const char *name);

int lineup_size_of(const struct lineup *lineup, int squad);

/* Moves a player into a squad, for which `members` needs room, or with SQUAD_NONE out of theirs. */
void lineup_place(struct lineup *lineup, const char *user, int squad);

void lineup_disband(struct lineup *lineup, int squad);

/* Shares the members among the squads, evenly in number and in mean handicap. */
void lineup_balance(struct arena *arena, struct lineup *lineup, const struct handicap *handicaps);

struct zoned_player {
    const char *user;
    const char *zone;  /* such as "Europe/Berlin"; NULL if it is not known */
    const char *clock; /* equal for zones that keep the same time all year */
};

/*
 * A squad for each clock that enough players keep, the largest first, named after its commonest
 * zone's city. `players` is in order of clock and then of zone.
 */
struct lineup lineup_by_zone(struct arena *arena, const struct zoned_player *players, size_t count);
