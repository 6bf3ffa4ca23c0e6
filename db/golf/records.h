/* A channel's past, for reading. A score is any submission that is not disqualified. */
#pragma once

#include "core/golf/leaders.h"
#include "core/golf/stats.h"
#include "core/golf/tally.h"
#include "db/golf/channels.h"

/* As in the table score_totals. */
enum {
    SPAN_DAYS = 32
};

/* Oldest first. */
size_t db_scores_of(struct db *db, struct channel_key key, const char *player,
                    const struct stats_score **scores);

int db_rounds_won(struct db *db, struct channel_key key, const char *player);

/* The channels in which someone has a score, the most recently played first. */
size_t db_channels_played(struct db *db, const char *team, const char *player,
                          const char ***channels);

/* The channel of someone's latest score sent after `since`, golf's first; or NULL. */
const char *db_latest_channel(struct db *db, const char *team, const char *player, int64_t since);

struct past_card {
    int round;
    struct card card; /* its holes and total only */
    bool won;
};

/* The player's card in the last finished round they were in. False if there is none. */
bool db_last_card(struct db *db, struct channel_key key, const char *player,
                  struct past_card *past);

struct named_player {
    const char *user;
    const char *name; /* or NULL */
};

/* Everyone with a score in the channel, but for the forgotten. */
size_t db_players(struct db *db, struct channel_key key, const struct named_player **players);

struct field_totals {
    struct leader *leaders;             /* in order of name */
    const struct named_player *players; /* by a leader's `player` */
    size_t count;
    int first_played; /* the day of the channel's earliest score */
};

/* Everyone but the forgotten, over these days. A round belongs to its last day. */
struct field_totals db_field_totals(struct db *db, struct channel_key key, int first_day,
                                    int last_day);

/* From rows of a player, their name, games, strokes and wins. */
struct field_totals db_field_read(struct db_rows *rows, int first_played);

enum {
    PAST_WINNERS_MAX = 5
};

struct past_round {
    int number;
    int first_day;
    int last_day;
    bool announced;
    bool amended;
    int player_count;
    int winning_total; /* the net */
    int drop;
    bool on_countback;
    int winner_count;
    struct named_player winners[PAST_WINNERS_MAX]; /* the first by name */
};

/* Up to `limit` finished rounds, from round `newest` backwards. */
size_t db_past_rounds(struct db *db, struct channel_key key, int newest, int limit,
                      const struct past_round **rounds);

/* For other tables' statements. A row is a channel; or a player and their name. */
size_t db_channels_read(struct db_rows *rows, const char ***channels);
size_t db_players_read(struct db_rows *rows, const struct named_player **players);
