/* Matches and squads as boards. */
#pragma once

#include "core/base/board.h"
#include "core/weekly/squad_week.h"
#include "db/weekly/weeks.h"

/* "from 21 Dec to 27 Dec" */
const char *boards_name_week(struct arena *arena, int monday);

/* These fill an empty board. The weeks of the last two are a quarter's, up to `monday`'s. */
void boards_of_matches(struct board *board, const struct weeks *weeks, int monday);
void boards_of_table(struct board *board, const struct weeks *weeks, int monday);
void boards_of_squads(struct board *board, const struct weeks *weeks, const struct squad_week *week,
                      int monday);

/* Who is in each squad. `book` has their names. */
void boards_of_lineup(struct board *board, const struct scorebook *book,
                      const struct lineup *lineup);
