/* For the export: what follows from the stored draws and lineups. */
#pragma once

#include "server/game/game.h"

/* JSON, until the transaction ends. */
struct weekly_results {
    const char *matches; /* {"MONDAY PLAYER": [holes won, holes lost, finished]}, by first player */
    const char *squad_weeks; /* [{"first_puzzle", "days_won", "winners", "finished"}] */
};

/* `span` is from db_weeks_span_request(). */
struct weekly_results results_work_out(const struct game *game, struct db_rows *span);
