/* Who organises a channel. Save the game after a change. */
#pragma once

#include "core/base/buffer.h"
#include "server/game/game.h"

bool organisers_include(const struct channel *channel, const char *user);

/* `user` must last as long as the transaction. Adding someone who is one already does nothing. */
void organisers_add(struct game *game, const char *user);
void organisers_remove(struct game *game, const char *user);

/* Makes `user` the only one. */
void organisers_replace(struct game *game, const char *user);

/* Adds "<@U1>, <@U2> and <@U3>", with `conjunction` before the last. */
void organisers_mention(struct buffer *text, struct id_list organisers, const char *conjunction);
