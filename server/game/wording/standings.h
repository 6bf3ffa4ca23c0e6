/* The morning's standings (G10, G12) and a round's result (G11). Cards come ranked. */
#pragma once

#include "core/golf/tally.h"
#include "server/slack/pages.h"

/* Both return an array of messages, with every player on one of them. */
json_t *standings_pages(const struct round *round, int closed_holes, const struct card *cards,
                        size_t count, bool round_is_waiting);
json_t *standings_result_pages(const struct round *round, const struct card *cards, size_t count);

/* A line for each player: rank, plain name, card and total. */
void standings_add_cards(struct pages *pages, const struct card *cards, size_t count);
