/* Changes a game's settings. */
#pragma once

#include "core/golf/settings.h"
#include "server/base/json.h"
#include "server/game/game.h"

struct settings configure_in_force(const struct game *game);

/* What the next round will be played by: the settings in force, with the changes that wait. */
struct settings configure_chosen(const struct game *game);

/* Whether a move to that time zone would close today's hole. */
bool configure_closes_hole(const struct game *game, const char *timezone);

/*
 * Takes `wanted`, which differs from the chosen settings at most in `setting`, and tells the
 * channel that `user` did, and whether that makes them its organiser. Returns NULL, or why nothing
 * had to change. Save the game afterwards.
 */
json_t *configure_change(struct game *game, const char *user, enum setting setting,
                         const struct settings *wanted, bool takes_role);

/* The same for every setting in which `wanted` differs, with one post. False if there is none. */
bool configure_change_all(struct game *game, const char *user, const struct settings *wanted,
                          bool takes_role);

/* Whether the channel has yet to have a result, and so is probably still being set up. */
bool configure_is_new(const struct game *game);
