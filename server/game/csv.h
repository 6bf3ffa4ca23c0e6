/* A channel's scores as rows for a spreadsheet, in which no name can run as a formula. */
#pragma once

#include <stdio.h>

#include "server/game/game.h"

#define CSV_HEADINGS "team,channel,user,name,date,puzzle,score,hard,counted,ts\r\n"
#define CSV_SIDE_HEADINGS "team,channel,user,name,date,game,score,corrected,ts\r\n"

/* A text as one cell. */
const char *csv_quote(struct db *db, const char *text);

void csv_write_scores(const struct game *game, bool with_disqualified, FILE *out);
void csv_write_side_scores(struct db *db, struct channel_key key, FILE *out);
