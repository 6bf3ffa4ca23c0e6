/* Organisers' rulings on scores, and players' own changes of mind. Save the game after each. */
#pragma once

#include "core/golf/verdict.h"
#include "server/base/json.h"
#include "server/game/game.h"

/* The numbers are stored in jobs and buttons. */
enum ruling_kind {
    RULING_CORRECT = 0,
    RULING_VOID = 1,
    RULING_UNVOID = 2,
    RULING_DISQUALIFY = 3,
    RULING_REINSTATE = 4,
    RULING_KINDS,
};

/* Today, or tomorrow for someone who has only shared that. */
enum {
    RULING_OPEN_DAY = -1
};

struct ruling_order {
    enum ruling_kind kind;
    const char *organiser; /* who must be entitled to it */
    const char *player;
    struct period days;           /* one, but for a disqualification */
    int score;                    /* of a correction; 0 for none */
    const struct side_game *side; /* NULL for Wordle. Its scores are given in strokes. */
};

struct ruling_outcome {
    const char *event_type; /* NULL if nothing has changed */
    json_t *message;        /* the line for the channel, or else why not */
};

/* Stores the ruling, and says nothing. Announced results are left to a recount. */
struct ruling_outcome rulings_apply(struct game *game, const struct ruling_order *order);

/* Tells the channel and returns NULL, or else returns why nothing has changed. */
json_t *rulings_tell(struct game *game, const char *player, struct ruling_outcome outcome);

/* `void me`, and the button on a note. They answer as rulings_tell(). `thread_ts` may be NULL. */
json_t *rulings_withdraw(struct game *game, const struct side_game *side, const char *player);
json_t *rulings_count(struct game *game, const char *player, int puzzle, int64_t sent_at,
                      const char *thread_ts);

/* Stores a correction that was removed from another game, without a word. */
void rulings_restore_correction(struct game *game, const char *player,
                                const struct entry *correction);
