/*
 * What each guess of a game cost, and how much was luck. Call V the guesses that best play still
 * needs on average, and Q the same if the player's word comes next. A row's strokes lost are Q - V,
 * and its luck is Q - 1 - the V that followed. So a solved game's score is exactly
 * `expected + strokes_lost - luck`. The same game and lists always get the same review.
 */
#pragma once

#include "core/caddie/word_lists.h"
#include "core/rooms/marks.h"
#include "core/rooms/room_options.h"

enum {
    REVIEW_ROWS_MAX = ROOM_GUESSES_MAX,
    REVIEW_LIST_MAX = 20000, /* words in either list */
    REVIEW_WIDTH = 3,        /* with a full list of guesses; a short one is searched more widely */
};

/* Any five lower-case letters make a word here. Only the last guess may be the answer. */
struct played_game {
    struct word guesses[REVIEW_ROWS_MAX];
    int count; /* at least 1 */
    struct word answer;
    bool hard;
};

struct review_row {
    struct word word;
    struct marks marks;
    int left; /* the answers that fit after it */

    /* The opener is not judged, and has none of these. */
    struct word best; /* `word` if none was found to be better; no word if it is in neither list */
    double strokes_lost;
    double luck;
};

struct review {
    struct review_row rows[REVIEW_ROWS_MAX];
    int count;
    bool solved;
    int usually_left; /* after the opener: the median */
    double expected;  /* 1 + V after the opener */
    double strokes_lost;
    double luck;
};

/* An answer that the lists lack joins them at weight 1. */
struct review review_game(const struct word_lists *lists, const struct played_game *game);

/* The mean score with best play after that opener, by a wider search that can take seconds. */
double review_opener(const struct word_lists *lists, struct word opener, bool hard);
