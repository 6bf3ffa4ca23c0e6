/* What the files of the honours share. */
#pragma once

#include "core/golf/year.h"
#include "server/game/game.h"
#include "server/outbox/job.h"

/* Each is a board_offer's `describe`. */
bool champions_describe(struct board *board, const struct game *game, const char *argument);
bool records_describe(struct board *board, const struct game *game, const char *argument);

/* `argument` is a year or nothing, and then perhaps a space and a player's id. */
bool review_describe(struct board *board, const struct game *game, const char *argument);

/* A year in review, of a channel or of one player. */
struct look_back {
    int number;
    struct score_sheet sheet;     /* of its days that are over */
    const char *player;           /* or NULL for the channel */
    const struct sheet_line *own; /* or NULL if they have no score in it */
    struct year year;
};

/* Reads "2026" or the like, of a year in which there was Wordle; else 0. */
int review_read_year(const char *word);

/* A `number` of 0 is this year, but last year in January. */
struct look_back review_load(const struct game *game, int number, const char *player);

/* Fills an empty board. Its first column has a label or players, and its second a text. */
void review_add_to_board(struct board *board, const struct look_back *review, bool with_months);

/* Its payload has the `year`; and for a player's own, their id in `to` and the channel in `of`. */
extern const struct job_kind REVIEW_PICTURE_JOB;

/* Hooks, for the post of January's first week. */
void review_post_if_due(struct game *game);
json_t *review_rewrite_post(struct game *game, const json_t *facts);
