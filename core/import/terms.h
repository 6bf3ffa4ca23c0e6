/* What the reader of people's files and the server both know: limits, questions and reasons. */
#pragma once

enum {
    IMPORT_FILE_BYTES_MAX = 1000 * 1000 * 1000,
    IMPORT_READ_BYTES_MAX = 200 * 1000 * 1000, /* unpacked, of the parts that are read */
    IMPORT_SCORES_MAX = 1000 * 1000,
    IMPORT_PLAYERS_MAX = 20 * 1000,
    IMPORT_NAME_LETTERS_MAX = 80,
    IMPORT_CHOICES_MAX = 25,
};

enum import_question {
    IMPORT_TAB,     /* a tab's name, or "all" */
    IMPORT_CHANNEL, /* a channel as the file names it, or "all" */
    IMPORT_GAME,    /* "wordle" or a side game's name */
    IMPORT_DATES,   /* "dmy", "mdy" or "ymd" */
    IMPORT_QUESTION_COUNT
};

/* "tab", "channel", "game" or "dates". */
static inline const char *import_question_name(enum import_question question)
{
    static const char *const NAMES[] = {"tab", "channel", "game", "dates"};
    return NAMES[question];
}

/* Why a row, a cell or a share was left out. */
enum import_skip {
    SKIP_NO_PLAYER,
    SKIP_LONG_NAME,
    SKIP_NO_DAY,
    SKIP_BAD_DAY,
    SKIP_FUTURE,
    SKIP_BAD_SCORE,
    SKIP_NO_SHARE,
    SKIP_UNKNOWN_GAME,
    SKIP_OTHER_GAME,
    SKIP_ARCHIVE,
    SKIP_BAD_GRID,
    SKIP_REMARK,
    SKIP_REPEAT,
    SKIP_SECOND,
    SKIP_TABLE,
    IMPORT_SKIP_COUNT
};
