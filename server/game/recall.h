/* Takes in the shares among messages that were read from history, without a word. */
#pragma once

#include "server/base/json.h"
#include "server/game/game.h"

/* Besides the names of outcomes, a tally of skipped shares has these members. */
#define SKIPPED_MORNING_AFTER "morning_after" /* `late on` would take them */
#define SKIPPED_DISPLACED "displaced"         /* new submissions that made an old one a second */
#define SKIPPED_FILE_DIFFERED "file_differed" /* of those, the other scores that a file gave */

/*
 * `messages` come oldest first, from the thread of `thread_ts` or with NULL from the channel.
 * Counts those that it skips in the object `skipped`, unless that is NULL. Returns how many scores,
 * of any game, were new.
 */
size_t recall_shares(struct game *game, const json_t *messages, const char *thread_ts,
                     json_t *skipped);
