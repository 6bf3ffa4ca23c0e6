/* The scores in someone's file, as wordle-golf-reader finds them. */
#pragma once

#include <stdint.h>

#include "core/base/memory.h"
#include "core/import/terms.h"
#include "core/side/games.h"

struct score_file_request {
    const char *answers[IMPORT_QUESTION_COUNT]; /* each NULL, or a choice's value, or as typed */
    const char *zone; /* the channel's, which gives the day of a time in UTC */
    int64_t now;      /* game time: later puzzles are skipped */
    int64_t deadline_ms;
};

struct file_player {
    const char *name; /* printable UTF-8, never empty, and no other player's, in any case */
    const char *id;   /* "" if the file has none; it may be of another workspace or service */
};

struct file_score {
    const struct side_game *game; /* NULL for Wordle */
    uint32_t player;              /* an index of `players` */
    int day;
    int score; /* in Wordle, 1 to 6 or SCORE_FAILED */
    bool hard;
};

struct file_choice {
    const char *value; /* for `answers[question]` */
    const char *label;
};

enum score_file_outcome {
    SCORE_FILE_REFUSED, /* `text` says why */
    SCORE_FILE_ASKS,    /* `text` is the question; read again with one more answer */
    SCORE_FILE_READ,    /* `text` is the layout understood, and there is at least one score */
};

/* Every text is whole sentences in plain text, and may quote the file: escape it. None is chat. */
struct score_file {
    enum score_file_outcome outcome;
    const char *text;

    enum import_question question;
    struct file_choice choices[IMPORT_CHOICES_MAX];
    size_t choice_count;

    struct file_player *players; /* each has a score */
    size_t player_count;
    struct file_score *scores; /* by game, day and player, with one for each */
    size_t score_count;

    const char *skipped[IMPORT_SKIP_COUNT]; /* for each reason: how many, why, the first lines */
    size_t reason_count;

    struct arena arena;
};

/* These block until the deadline at most. The kind of file is told from its contents. */
void score_file_read_bytes(struct score_file *file, const void *bytes, size_t length,
                           const struct score_file_request *request);
/* A file of up to 1 GB, or the folder of a Slack export. */
void score_file_read_path(struct score_file *file, const char *path,
                          const struct score_file_request *request);

void score_file_release(struct score_file *file);
