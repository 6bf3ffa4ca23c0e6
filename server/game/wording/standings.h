/* The morning's standings and a round's result. Cards come ranked. */
#pragma once

#include "core/golf/recap.h"
#include "db/golf/rounds.h"
#include "server/slack/message.h"

enum {
    STANDINGS_TOP = 10 /* lines of a list in the channel; the rest go in its thread */
};

/* Adds nothing for NULL. */
void standings_add_recap(struct message *message, const struct recap *recap);

/* These list every player, so finish the message as pages. */
void standings_add_morning(struct message *message, const struct tallied_round *open,
                           bool round_is_new, bool round_is_waiting);
void standings_add_result(struct message *message, const struct round *round,
                          const struct card *cards, size_t count);
void standings_add_cards(struct message *message, const struct card *cards, size_t count);

/* Mention `index` of `count` in a sentence of any length. A forgotten player is only named. */
void standings_list_mention(struct message *message, const char *user, size_t index, size_t count);

/* "1. alice · 4 + 3 = 7", or without a rank if it has none. */
void standings_write_card(struct message *message, const struct card *card);

/* Where line `index` of a list in the channel goes; and what ends a list of `count` lines. */
struct message *standings_place_of(struct message *message, size_t index);
void standings_end_list(struct message *message, size_t count);
