/* Takes the shares of any number of channels into their games, in one transaction. */
#pragma once

#include "db/golf/channels.h"
#include "server/game/player_paste.h"
#include "server/outbox/job.h"

enum {
    /* A statement for several channels fails after this long, while they have time to go apart. */
    SHARE_BATCH_SLOW_MS = 1000
};

struct share_event {
    struct channel_key key;
    struct player_paste pasted;
    struct paste previous;  /* of an edit: what the message said before, if it had shares */
    struct side_paste side; /* these start no channel */
    struct side_paste previous_side;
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
