/* The morning's standings and a round's result. Cards come ranked. */
#pragma once

#include "core/golf/recap.h"
#include "db/golf/rounds.h"
#include "server/slack/board_drawing.h"

/* A board's columns and rows. With `whole`, a line has every hole, however long the round. */
void standings_describe_cards(struct board *board, const struct card *cards, size_t count,
                              bool whole);

/* What is yet to be dropped from this card of an open round, as a sentence; or NULL. */
const char *standings_note_drop(struct board *board, const struct round *round,
                                const struct card *card);

/* The rows of such a board, and that note, in a post. */
void standings_add_cards(struct message *message, const struct round *round,
                         const struct card *cards, size_t count, bool as_lines);

/* Adds nothing for NULL. */
void standings_add_recap(struct message *message, const struct recap *recap);

/* These list every player, so finish the message as pages. */
void standings_add_morning(struct message *message, const struct tallied_round *open,
                           bool round_is_new, bool round_is_waiting);
void standings_add_result(struct message *message, const struct round *round,
                          const struct card *cards, size_t count);

/* Mention `index` of `count` in a sentence of any length. A forgotten player is only named. */
void standings_list_mention(struct message *message, const char *user, size_t index, size_t count);
