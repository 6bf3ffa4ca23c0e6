/* Answers a share: with a reply or a reaction if it is on a card, and otherwise with a note. */
#pragma once

#include "server/game/game.h"
#include "server/game/player_paste.h"
#include "server/slack/message.h"

/*
 * A reply is only added to `reply`, since a message gets one for all its scores. `readers_zone` may
 * be NULL.
 */
void answer_share(struct game *game, const struct player_paste *pasted,
                  const struct game_state *state, const struct verdict *verdict,
                  const char *readers_zone, bool told_of_days_off, struct message *reply);

/* Posts the reply, if there is one, and leaves it empty. */
void answer_post(const struct game *game, const struct player_paste *pasted, struct message *reply);

/* `emoji` is Slack's name for it. */
void answer_react(const struct game *game, int64_t ts, const char *emoji);
