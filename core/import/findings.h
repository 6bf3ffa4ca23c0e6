/* All that has been found in a file so far: scores, what was skipped, and what stands in the way.
 */
#pragma once

#include "core/import/roster.h"
#include "core/import/written_date.h"
#include "core/side/games.h"

#define COLUMN_MARK "\t" /* and its number stand for a column that has no heading */
#define IMPORT_ALL "all" /* the answer that takes every tab or channel */

enum {
    SKIP_PLACES_MAX = 10,
};

/* Why a file gives no scores. Of two, the later one is told. */
enum trouble {
    TROUBLE_NONE,
    TROUBLE_EMPTY,
    TROUBLE_NO_RECORDS,
    TROUBLE_NO_SHARES,
    TROUBLE_NO_SCORES,
    TROUBLE_NO_DAYS,
    TROUBLE_NO_PLAYERS,
    TROUBLE_NO_YEAR,
    TROUBLE_NOT_GUESSES, /* of the column `subject` */
    TROUBLE_AGAINST_PAR,
    TROUBLE_POINTS,
    TROUBLE_WHICH_SCORE,
    TROUBLE_SPLIT_NUMBER, /* in the column `subject` */
    TROUBLE_SIDE_BY_SIDE, /* each with a column `subject` */
    TROUBLE_ALL_SKIPPED,
    TROUBLE_NO_SUCH_PART, /* `subject` is the answer */

    /* From here on, scores that were found elsewhere in the file are no help. */
    TROUBLE_FATAL,
    TROUBLE_FORMAT,
    TROUBLE_PICTURE,
    TROUBLE_OLD_WORKBOOK,
    TROUBLE_ARCHIVE,
    TROUBLE_DAMAGED, /* `subject` is the library's account */
    TROUBLE_LOCKED,
    TROUBLE_JSON, /* `subject` is the library's account */
    TROUBLE_OPEN_QUOTE,
    TROUBLE_NOT_A_FILE,
    TROUBLE_MANY_CELLS,
    TROUBLE_MANY_PLAYERS,
    TROUBLE_MANY_SCORES,
    TROUBLE_UNPACKS_LARGE,
    TROUBLE_LARGE,
    TROUBLE_UNKNOWN_GAME,
    TROUBLE_UNKNOWN_ORDER,
};

enum shape {
    SHAPE_LONG,
    SHAPE_DAYS_DOWN,
    SHAPE_DAYS_ACROSS,
    SHAPE_WHATSAPP,
    SHAPE_SLACK,
};

enum use {
    USE_NONE,
    USE_NAME,
    USE_SURNAME,
    USE_ID,
    USE_PUZZLE,
    USE_DATE,
    USE_GAME,
    USE_SCORE,
    USE_SECOND_SCORE, /* which may have the X where the guesses are 6 */
    USE_SHARES,
    USE_HARD,
    USE_FAILED,
    USE_SOLVED,
    USE_CHANNEL,
    USE_COUNT
};

/* What a place's line counts. */
enum unit {
    UNIT_LINE,
    UNIT_ROW,
    UNIT_ITEM,
    UNIT_MESSAGE,
};

struct file_place {
    const char *source; /* a tab, or a file inside the file; or NULL */
    uint32_t line;
    uint32_t order; /* of reading */
};

struct found_score {
    const struct side_game *game; /* NULL for Wordle */
    int days[DATE_ORDER_COUNT];   /* after findings_finish(), the first is its day */
    int score;
    bool hard;
    uint32_t player;
    struct file_place place;
};

struct skipped {
    size_t count;
    struct file_place places[SKIP_PLACES_MAX + 1]; /* the first few lines */
    size_t place_count;
};

struct name_list {
    const char *list[IMPORT_CHOICES_MAX - 1]; /* the first, each once; one more choice is all */
    size_t count;
    bool more;
};

struct import_request {
    int today; /* the latest puzzle */
    const char *answers[IMPORT_QUESTION_COUNT];
    text_normaliser *normalise;
    int (*local_day)(int64_t instant);
};

struct findings {
    struct import_request request;
    bool game_given;
    const struct side_game *game;
    struct file_place place; /* readers keep its source and line up to date */
    enum unit unit;

    struct roster roster;
    struct found_score *scores;
    size_t score_count;
    struct skipped skipped[IMPORT_SKIP_COUNT];

    /* The layout that gave the first score. */
    enum shape shape;
    struct name_list headings[USE_COUNT];

    struct name_list parts[IMPORT_CHANNEL + 1]; /* the tabs and channels that have scores */
    bool part_found[IMPORT_CHANNEL + 1];
    bool part_missed[IMPORT_CHANNEL + 1];
    bool unread; /* the channels are all that there are, and too big to search together */
    struct name_list empty_tabs;
    bool game_in_doubt;
    unsigned orders; /* a bit for each order of dates that is still possible, or is to be offered */
    struct found_score two_readings; /* a score whose day depends on the order; or zeroed */
    enum date_order order;

    enum trouble trouble;
    const char *subject;
    struct file_place trouble_place;
    enum import_question question; /* after findings_finish(); IMPORT_QUESTION_COUNT if none */
    struct arena arena;
};

struct findings *findings_new(const struct import_request *request);

/* `id` may be "". A date's doubts and faults are dealt with at the end. */
void findings_add(struct findings *findings, const char *id, const char *name,
                  struct found_score score);
void findings_skip(struct findings *findings, enum import_skip reason);

/* `subject` may be NULL, and is copied. */
void findings_refuse(struct findings *findings, enum trouble trouble, const char *subject);
bool findings_are_hopeless(const struct findings *findings);

/* Learns the file's order of day and month from a date, and the puzzle beside it, or -1. */
void findings_weigh_date(struct findings *findings, const struct written_date *date, int puzzle);

/* Whether the answer to IMPORT_TAB or IMPORT_CHANNEL, if any, takes that one in. */
bool findings_want(struct findings *findings, enum import_question question, const char *name);
bool findings_want_all(const struct findings *findings, enum import_question question);
void findings_note(struct findings *findings, struct name_list *names, const char *name);

/*
 * Leaves a trouble, or else a question, or else at least one score: one for each game, day and
 * player, in that order. Only players with a score stay on the roster.
 */
void findings_finish(struct findings *findings);

void findings_free(struct findings *findings);
