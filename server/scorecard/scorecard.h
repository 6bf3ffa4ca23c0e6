/* A finished round, as the picture needs it. */
#pragma once

#include "server/scorecard/canvas.h"
#include "server/scorecard/input.h"

enum {
    SCORECARD_MAX_HOLES = 18,
    SCORECARD_USUAL_PLAYERS = 20,
    SCORECARD_MAX_PLAYERS = 40, /* to finish a tie */
};

struct scorecard_player {
    int rank;
    char name[INPUT_NAME_SIZE]; /* UTF-8, on one line */
    int scores[SCORECARD_MAX_HOLES];
    bool missed[SCORECARD_MAX_HOLES];
    bool dropped[SCORECARD_MAX_HOLES];
    int total;
};

struct scorecard {
    int round;
    bool countback;
    int hole_count;
    int puzzles[SCORECARD_MAX_HOLES];
    int player_count;
    struct scorecard_player players[SCORECARD_MAX_PLAYERS];
    int more; /* players who are not listed */
};

/*
 * Reads this, with the players in order of rank:
 *
 *     {"round": 3, "puzzles": [2015, 2016, 2018], "more": 0, "players": [
 *       {"rank": 1, "name": "Ada", "scores": [4, 7, 3], "missed": [false, true, false],
 *        "total": 14}]}
 *
 * A round may have `"countback": true`, and a player `dropped`, a list like `missed`: `total` is
 * still the plain sum.
 *
 * `more` may be left out; players past SCORECARD_USUAL_PLAYERS are added to it. A tie across that
 * line is listed whole, or not at all if it is too long. An error names the field at fault and
 * never quotes the input.
 */
G_GNUC_WARN_UNUSED_RESULT
bool scorecard_read(const json_t *object, struct scorecard *card, GError **error);

/* Draws it as a PNG, as large as the card needs. */
G_GNUC_WARN_UNUSED_RESULT
cairo_status_t scorecard_write(const struct scorecard *card, FILE *output);
