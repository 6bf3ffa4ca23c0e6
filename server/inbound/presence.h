/* A command can come from any conversation, with or without the bot. */
#pragma once

#include "server/game/game.h"
#include "server/inbound/lookup.h"

/* Whether an invitation or a score shows that the bot has been here. A solo game does not. */
bool presence_is_evident(const struct game *game);

/*
 * Whether the bot can post where the interaction came from. Ask outside any transaction.
 *
 * Slack is asked unless an invitation or a score shows it. If Slack will not say, a channel that
 * the bot is known to have left gives LOOKUP_FAILED, and any other the benefit of the doubt.
 */
enum lookup presence_check(const struct interaction *interaction);

/*
 * The channel that a question is about: for a direct message, where its author lately played, if
 * they are still there. It may ask Slack that, and until the answer gives the direct message
 * itself.
 */
struct channel_key presence_channel_meant(struct db *db, const struct interaction *interaction);

/* Whether the user is still in that channel. It may ask Slack, as interaction_call() does. */
bool presence_of_user(struct db *db, const struct interaction *interaction, struct channel_key key);
