/* Draws, and who is in them. Writes need the channel's lock. */
#pragma once

#include "core/weekly/match.h"
#include "db/golf/channels.h"

/* Of the weeks that begin on these days. */
struct matches db_matches(struct db *db, struct channel_key key, struct period days);
void db_matches_add(struct db *db, struct channel_key key, struct matches matches);

/* For other statements: what db_match_read() reads, from column 0 on. */
#define MATCH_COLUMNS "first_day, player, opponent, strokes[1], strokes[2], away[1], away[2]"
enum {
    MATCH_COLUMN_COUNT = 7
};
struct match db_match_read(const struct db_rows *rows);

/*
 * Those with at least so many scores on these days who can play on the next: members of Slack who
 * are still here and not disqualified. In order of id.
 */
struct id_list db_regulars(struct db *db, struct channel_key key, struct period days, int scores,
                           bool only_for_matches);

void db_match_opt_out(struct db *db, struct channel_key key, const char *player, bool out);
bool db_match_has_opted_out(struct db *db, struct channel_key key, const char *player);

/* Their opponents keep their results, against `heir`. */
void db_matches_pass_on(struct db *db, const char *team, const char *player, const char *heir);
