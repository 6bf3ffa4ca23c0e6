/* What the files of the Cup share. */
#pragma once

#include "core/base/board.h"
#include "core/golf/cup_book.h"
#include "server/game/hooks.h"
#include "server/game/recount.h"
#include "server/inbound/show.h"

/* Whether it is empty, `last`, or names a month or a year. */
bool answers_understand(const char *argument);
bool answers_table(struct message *message, const struct question *question);

/* False for a Cup that was off, or is yet to come. */
bool answers_describe(struct board *board, const struct game *game, const char *argument);

void answers_add_to_stats(struct message *message, const struct game *game, const char *player);

/* The Cup's part in a tick and in a change of settings. See server/game/hooks.h for each. */
void *keeping_prepare(struct game *game);
void keeping_add_to_result(struct message *message, struct game *game,
                           const struct tallied_round *result, const json_t *facts);
void keeping_post_after_golf(struct game *game);
int keeping_choose(struct game *game, enum setting setting, const struct options *wanted);
json_t *keeping_rewrite_post(struct game *game, const json_t *facts);

struct cup_terms keeping_read_terms(const struct game *game);

/* The stored Cup that has this day, or NULL. The book also gets the one before it. */
const struct cup *keeping_read(struct db *db, struct channel_key key, int day,
                               struct cup_book *book);

/* Counts every Cup from the first changed day on, since a first card makes later rounds due. */
void cup_recount(struct game *game, struct recount *recount);

/* The picture of a Cup's race. The job's payload has the Cup's `first_day` and `last_day`. */
extern const struct job_kind RACE_JOB;

/* A board's columns, and a row for each of the table's first `count` lines. */
void wording_describe_table(struct board *board, struct cup_table table, size_t count,
                            size_t champions);

/* Ends the result of round `number` with the top three as they then stood, if any. */
void wording_add_top_three(struct message *message, const struct cup *cup, int number);

/* `previous` may be NULL. Finish the message as pages. */
void wording_add_finish(struct message *message, const struct cup *cup, const struct cup *previous);
