/* The bot's comings and goings in a channel. `at` is when a thing happened: the newest wins. */
#pragma once

#include "server/game/game.h"
#include "server/outbox/job.h"

/* `inviter` may be NULL. */
void membership_join(struct db *db, struct channel_key key, const char *inviter, int64_t at,
                     int64_t now);

/* While the bot is absent holes still close, but no result is announced. */
void membership_set(struct game *game, enum absence absence, int64_t at);

/* The same for a channel that is not open yet, and may not be ours. */
void membership_change(struct db *db, struct channel_key key, enum absence absence, int64_t at,
                       int64_t now);

void membership_move(struct db *db, struct channel_key key, const char *new_channel, int64_t now);

/* The outbox's `on_undelivered_post`. */
void membership_on_undelivered_post(struct db *db, struct job *job);

/* A share keeps its channel watched. `heard_at` is when it was sent, or 0 if it had no event. */
void membership_note_share(struct game *game, int day, int64_t heard_at);
