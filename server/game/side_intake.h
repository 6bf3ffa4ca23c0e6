/* Takes side games' shares in. They travel with Wordle's, and fare as if taken one by one. */
#pragma once

#include "server/game/game.h"
#include "server/game/player_paste.h"

/* A zeroed one is empty. */
struct side_intake {
    struct side_candidate *first;
    struct side_candidate *last;
};

/* `pasted` says who sent the shares, and when. Its texts must last. */
void side_intake_add(struct db *db, struct side_intake *intake, const struct player_paste *pasted,
                     const struct side_paste *side);

/* The two steps of intake.h. The second returns how many scores were new. */
void side_intake_request(struct db *db, struct channel_key key, const struct side_intake *intake);
size_t side_intake_decide(struct game *game, const struct side_intake *intake);

/* All of that for a page of history, without a word. */
size_t side_intake_recall(struct game *game, const json_t *messages);
