/* A channel's scores, wins and titles, for handicaps, stories, records and the year in review. */
#pragma once

#include "core/golf/handicap.h"
#include "core/golf/honours.h"
#include "core/golf/score_sheet.h"
#include "db/golf/channels.h"

/* Read it with the same days. Nobody is excused any. */
struct db_rows *db_score_sheet_request(struct db *db, struct channel_key key, struct period days);
struct score_sheet db_score_sheet_read(struct db_rows *rows, struct period days);

/* Of the announced and earlier rounds with numbers from `first` to `last`. */
struct db_rows *db_wins_request(struct db *db, struct channel_key key, int first, int last);
struct wins db_wins_read(struct db_rows *rows);

/* Those that are decided, newest first. */
struct titles db_titles(struct db *db, struct channel_key key);

/* A handicap for each of the players, as of the end of `day`. */
const struct handicap *db_handicaps(struct db *db, struct channel_key key, struct id_list players,
                                    int day);
