/* Works announced results out again from the scores, with the code that first counted them. */
#pragma once

#include "core/golf/tally.h"
#include "db/golf/records.h"
#include "server/game/game.h"
#include "server/outbox/job.h"

struct winners {
    struct named_player *list;
    size_t count;
};

/* A round or a Cup whose winners a recount has changed. */
struct amendment {
    const char *title;
    struct winners before;
    struct winners after;
    const struct amendment *next;
};

/* Its memory lasts as long as the transaction. */
struct recount {
    struct day_list days;               /* those whose scores changed */
    const struct amendment *amendments; /* Cups, then rounds, the latest of each first */
};

extern const struct job_kind RECOUNT_JOB;

/* Queues a recount of the channel's `recount_days`. One too many does no harm. */
void recount_enqueue(struct game *game);

/* For days that a migration or a restore left, or a recount that failed. */
void recount_ensure(struct game *game);

/* Recounts those days now, and tells nobody. Save the game afterwards. */
const struct amendment *recount_run(struct game *game);

/*
 * For a job that carries out an organiser's order: first recounts what was waiting, which is not
 * the order's doing. `carry_out` returns what only the organiser is told, or NULL.
 */
typedef json_t *recount_order(struct game *game, const struct job *job);
enum job_step recount_finish_order(struct db *db, const struct job *job, recount_order *carry_out);

/* Does nothing for NULL. */
void recount_post(struct game *game, const struct amendment *amendments);

/* The rest is for the hook `recount`. This tallies each of the rounds from its scores, in turn. */
typedef void recount_visitor(const struct tallied_round *result, void *context);
void recount_tally(struct game *game, const struct announced_round *rounds, size_t count,
                   recount_visitor *visit, void *context);

bool recount_covers(const struct recount *recount, const struct round *round);

/* Adds a copy of one to a list that has room. */
void recount_add_winner(struct db *db, struct winners *winners, const char *user, const char *name);

/* Keeps it if the winners differ. */
void recount_amend(struct db *db, struct recount *recount, struct amendment amendment);
