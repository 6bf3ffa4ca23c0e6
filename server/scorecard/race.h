/* A Cup's race, as the picture needs it. */
#pragma once

#include <stdio.h>

#include "server/scorecard/canvas.h"
#include "server/scorecard/input.h"

enum {
    RACE_MAX_PLAYERS = 8,
    RACE_MAX_ROUNDS = 1000,
};

struct race_player {
    char name[INPUT_NAME_SIZE];
    int average_hundredths;
    int places[RACE_MAX_ROUNDS]; /* after each round; 0 before their first */
};

struct race {
    char title[INPUT_NAME_SIZE];
    int round_count;
    int player_count;
    struct race_player players[RACE_MAX_PLAYERS];
    int more; /* players who are not drawn */
};

/*
 * Reads this, with the players in order of their last place, and their averages in hundredths:
 *
 *     {"cup": "March 2026 Cup", "more": 0, "players": [
 *       {"name": "Ada", "average": 850, "places": [0, 2, 1]}]}
 *
 * `more` may be left out; players past RACE_MAX_PLAYERS are added to it.
 */
G_GNUC_WARN_UNUSED_RESULT
bool race_read(const json_t *object, struct race *race, GError **error);

/* Draws it as a PNG. */
cairo_status_t race_write(const struct race *race, FILE *output);
