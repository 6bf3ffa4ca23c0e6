/* Stored Cups. Writes need the channel's lock. What is read lasts as long as the transaction. */
#pragma once

#include "core/golf/cup_book.h"
#include "db/golf/channels.h"

struct cups_request {
    struct db_rows *cups;
    struct db_rows *entries;
};

/* The Cups that have any of these days, and the one before them. */
struct cups_request db_cups_request(struct db *db, struct channel_key key, struct period days);
void db_cups_read(struct cups_request request, struct cup_book *book);
void db_cup_save(struct db *db, struct channel_key key, const struct cup *cup);
void db_cup_delete(struct db *db, struct channel_key key, const struct cup *cup);

/* They are read with room for a choice. */
struct db_rows *db_cup_terms_request(struct db *db, struct channel_key key);
struct cup_terms db_cup_terms_read(struct db_rows *rows, enum cup_span chosen);
void db_cup_terms_save(struct db *db, struct channel_key key, const struct cup_terms *terms);

/* What decides which rounds are due, for entering the rounds from `day` on. */
struct cup_players_request {
    struct db_rows *first_rounds;
    struct db_rows *leaves;
};
struct cup_players_request db_cup_players_request(struct db *db, struct channel_key key, int day);
void db_cup_players_read(struct cup_players_request request, struct cup_book *book);

/* The last day of the latest Cup to end before `day`, or -1. */
int db_cup_last_day_before(struct db *db, struct channel_key key, int day);

/* The last day of the Cup whose table ends a round's result, or -1. */
int db_cup_of_round(struct db *db, struct channel_key key, int number);

int db_cups_won(struct db *db, struct channel_key key, const char *player);
void db_cups_pass_on(struct db *db, const char *team, const char *player, const char *heir);
