/*
 * One channel's game, loaded for one transaction. Every use case opens it, asks core/, stores,
 * enqueues what Slack must hear, and saves it.
 */
#pragma once

#include "core/golf/agenda.h"
#include "db/golf/channels.h"
#include "server/base/json.h"

struct game {
    struct db *db;
    struct channel channel;
    struct timeline timeline;
    struct moment now;
    void **prepared;                     /* while it is settled: see game_hooks_prepared() */
    struct story_sources *story_sources; /* the same, once story_request() has run */
    bool changed;                        /* set it after changing `channel` or `timeline` */
};

/* Waits for the channel's lock. False if there is no such channel, or the transaction failed. */
bool game_open(struct game *game, struct db *db, struct channel_key key, int64_t now);

/* The same, but a new channel begins now. False only if the transaction failed. */
bool game_open_or_start(struct game *game, struct db *db, struct channel_key key, int64_t now);

/* Takes no lock, so nothing may be changed. */
bool game_view(struct game *game, struct db *db, struct channel_key key, int64_t now);

/* Opening in two steps, so that the requests for many channels travel together. */
struct game_request {
    struct db_rows *channel;
    struct db_rows *formats;
    int64_t now;
};
struct game_request game_request(struct db *db, struct channel_key key, enum channel_lock lock,
                                 int64_t now);
bool game_receive(struct game *game, struct db *db, struct game_request request);

/* Does nothing unless `changed` is set. */
void game_save(struct game *game);

/* The format in force, and the channel's date. */
const struct format *game_format(const struct game *game);
int game_today(const struct game *game);
bool game_is_hole(const struct game *game, int day);
struct agenda game_agenda(const struct game *game);

/* When the channel's clock shows that time. Asks Postgres. */
int64_t game_instant(const struct game *game, int day, int minute);

/* Adds a format and makes it part of the timeline. */
void game_add_format(struct game *game, const struct format *format);

/* Call it after storing a submission that can make `day` a hole. */
void game_add_day(struct game *game, int day);

/* The last day of the last quarter that can have champions, or -1. A round may still be open. */
int game_crowned_through(const struct game *game);

/* Call it after any other change to the scores of these days. Announced ones get a recount. */
void game_review_days(struct game *game, struct period days);

/* Call it for each post about a round. True for the one that must say it has begun. */
bool game_tell_of_round(struct game *game, const struct round *round);

/* Someone took part on `day`, so ticks must watch the channel. */
void game_note_activity(struct game *game, int day);

/* Puts days into one of the timeline's lists, or takes them out. False if that changes nothing. */
bool game_set_days(struct game *game, struct day_list *list, int first, int last, bool in);

/* Has the next tick look at the channel. */
void game_make_due(struct game *game);

/*
 * Tells the channel what someone has done to the game. `about`, such as a player's id, sets the
 * post apart from others of its instant. Takes over `message`.
 */
void game_tell(struct game *game, const char *event_type, const char *about, json_t *message);

/* When a reply or note is no longer worth sending: an hour after the end of its day. */
int64_t expiry_of_answer(const struct game *game);

/* For today's standings and side games: midnight, or an hour after the morning if that is later. */
int64_t expiry_of_morning(const struct game *game);
