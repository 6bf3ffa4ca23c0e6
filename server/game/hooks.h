/* Where features take part in golf, without golf's knowing them. */
#pragma once

#include "db/golf/rounds.h"
#include "server/game/game.h"
#include "server/outbox/job.h"
#include "server/slack/message.h"

struct recount;

/* What the transaction has stored since its requests were made, oldest first. */
struct written_entry {
    const char *player;
    struct entry entry;
    struct written_entry *next;
};

struct reply_facts {
    const char *player;
    struct db_rows *requested;
    const struct written_entry *written;
};

/* Every member is optional. The functions run with the channel locked. */
struct game_hooks {
    /* A job that follows each result, with its `round` and `ts`. One feature at most has one. */
    const struct job_kind *result_follow_up;

    /* Runs once for a result, and may put into its `facts` what the next hook will need. */
    void (*begin_result)(struct game *game, json_t *facts);

    /*
     * Lines to end a result, whose round is stored already, and the morning's standings. The first
     * only reads, as of that round: an erasure has a waiting result written again, even days later.
     */
    void (*add_to_result)(struct message *message, struct game *game,
                          const struct tallied_round *result, const json_t *facts);
    void (*add_to_standings)(struct message *message, struct game *game);

    /*
     * A line to end the reply to a share; one feature at most has these. The first reads no row, so
     * that a batch's requests travel together. If it returns NULL, the second is not called.
     */
    struct db_rows *(*request_for_reply)(const struct game *game, const char *player, int puzzle);
    void (*add_to_reply)(struct message *message, const struct game *game,
                         const struct reply_facts *facts);

    /* New pages for a waiting post with these `facts`, or NULL if it is another's. Only reads. */
    json_t *(*rewrite_post)(struct game *game, const json_t *facts);

    /*
     * For a morning post of its own. While the first is true, which it finds without Postgres, a
     * watched channel is settled at its morning time even if golf has no round. The second runs
     * whenever golf has queued all that was due, at any time of day.
     */
    bool (*has_mornings)(const struct game *game);
    void (*post_after_golf)(struct game *game);

    /*
     * Runs before a result is announced, and on the first morning after the channel's `owed_after`,
     * which a feature may set. Its requests travel with other channels', so it should read none.
     */
    void *(*prepare)(struct game *game);

    /* In a recount, once the cards are stored. */
    void (*recount)(struct game *game, struct recount *recount);

    /* Before an option changes. Returns the day from which it applies, or 0 for at once. */
    int (*choose)(struct game *game, enum setting setting, const struct options *wanted);
};

/* Once, before any thread starts. The list ends with NULL, and must last. */
void game_hooks_set(const struct game_hooks *const *list);
const struct game_hooks *const *game_hooks(void);

/* Runs each `prepare`. The second gives what one returned, or NULL if this game has not run it. */
void game_hooks_prepare(struct game *game);
void *game_hooks_prepared(const struct game *game, void *(*prepare)(struct game *game));
