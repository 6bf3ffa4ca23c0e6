/* Takes the shares of any number of channels into their games, in one transaction. */
#pragma once

#include "db/golf/channels.h"
#include "server/game/game.h"
#include "server/game/player_paste.h"
#include "server/outbox/job.h"

struct share_event;

/* How the shares of other games than Wordle are taken. One feature at most has one. */
struct other_intake {
    /* Reads no row, so that the requests travel with the batch's. Returns what `decide` gets. */
    void *(*request)(struct db *db, struct channel_key key, const struct share_event *const *events,
                     size_t count);
    void (*decide)(struct game *game, void *requested);
};

enum {
    /* A statement for several channels fails after this long, while they have time to go apart. */
    SHARE_BATCH_SLOW_MS = 1000
};

struct share_event {
    struct channel_key key;
    struct player_paste pasted;
    struct paste previous; /* of an edit: what the message said before, if it had shares */

    /* In place of Wordle's shares. These start no channel, and must last until the event's end. */
    const struct other_intake *other;
    const void *other_shares;
};

struct batched_share {
    const struct share_event *event;
    /* If not taken, its channel was locked, new or renamed: try again, under this id. */
    bool taken;
    char current_channel[SLACK_ID_SIZE];
};

/*
 * A channel's shares are taken in the order given. Never waits for a channel's lock, so that one
 * stuck channel cannot hold up the others. The outcomes in `shares` hold only with DB_OK.
 */
enum db_status share_batch_commit(const struct outbox *outbox, int64_t deadline_ms,
                                  struct batched_share *shares, size_t count);
