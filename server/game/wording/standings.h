/* The morning's standings and a round's result. Cards come ranked. */
#pragma once

#include "core/golf/recap.h"
#include "db/golf/rounds.h"
#include "server/slack/board_drawing.h"

/* A board's columns and rows. With `whole`, a line has every hole, however long the round. */
void standings_describe_cards(struct board *board, const struct card *cards, size_t count,
                              bool whole);

/* Adds nothing for NULL. */
void standings_add_recap(struct message *message, const struct recap *recap);

/* These list every player, so finish the message as pages. */
void standings_add_morning(struct message *message, const struct tallied_round *open,
                           bool round_is_new, bool round_is_waiting);
void standings_add_result(struct message *message, const struct round *round,
                          const struct card *cards, size_t count);

/* Mention `index` of `count` in a sentence of any length. A forgotten player is only named. */
void standings_list_mention(struct message *message, const char *user, size_t index, size_t count);
