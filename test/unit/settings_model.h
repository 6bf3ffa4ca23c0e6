/*
 * A naive model of the settings. core/ works rounds out afresh from dated formats; this lives
 * through time instead, with one set of settings in force, and closes a day when it has passed.
 * Its zones are those of a struct course.
 */
#pragma once

#include "core/golf/agenda.h"
#include "core/golf/settings.h"
#include "core/golf/verdict.h"
#include "test/unit/golf_support.h"

enum {
    MODEL_FIRST_DAY = 2008,
    MODEL_DAYS = COURSE_DAYS_MAX,
    MODEL_PLAYERS = 3,
};

struct model_round {
    int holes[ROUND_HOLES_MAX];
    int hole_count;
    int last_day; /* once it is finished */
};

struct model {
    struct settings in_force;
    struct settings chosen;
    int64_t now;

    bool skipped[MODEL_DAYS];
    bool ends_round[MODEL_DAYS];
    int next_day;  /* the first that has not been closed */
    int last_hole; /* that has closed, or the last day of its round if that is over */

    /* Each player's submission, if `submitted`; and how many early shares of it were refused. */
    bool submitted[MODEL_DAYS][MODEL_PLAYERS];
    bool on_card[MODEL_DAYS][MODEL_PLAYERS];
    int refused[MODEL_DAYS][MODEL_PLAYERS];
    bool struck[MODEL_DAYS][MODEL_PLAYERS];

    struct model_round rounds[MODEL_DAYS]; /* closed holes only; the open one is [finished] */
    int finished;
    int announced;
    int standings_day;
};

void model_start(struct model *model, const struct settings *settings, int64_t now);
void model_advance(struct model *model, int64_t now);
int model_today(const struct model *model);

enum outcome model_share(struct model *model, int player, int puzzle);

/* True if it waits for the next round. */
bool model_set(struct model *model, enum setting setting, const struct settings *wanted);

/* `day` must not have closed. */
void model_skip(struct model *model, int day, bool skipped);

/* The round's new last day, or -1 if none is open. */
int model_end_round(struct model *model);

/* The puzzle that was struck, or -1. */
int model_void(struct model *model, int player);

/* Announces what is due, and says which standings follow. */
enum standings_due model_tick(struct model *model);
