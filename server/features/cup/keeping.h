/* The Cup's part in a tick and in a change of settings. See server/game/hooks.h for each. */
#pragma once

#include "core/golf/cup_book.h"
#include "server/game/hooks.h"

void *keeping_prepare(struct game *game);
void keeping_add_to_result(struct message *message, struct game *game,
                           const struct tallied_round *result, const json_t *facts);
void keeping_post_after_golf(struct game *game);
int keeping_choose(struct game *game, enum setting setting, const struct options *wanted);
json_t *keeping_rewrite_post(struct game *game, const json_t *facts);

struct cup_terms keeping_read_terms(const struct game *game);

/* The stored Cup that has this day, or NULL. The book also gets the one before it. */
const struct cup *keeping_read(struct db *db, struct channel_key key, int day,
                               struct cup_book *book);
