/* The reply to a submission. */
#pragma once

#include "core/base/buffer.h"
#include "core/golf/tally.h"
#include "core/golf/verdict.h"

struct reply {
    const char *player;
    const struct entry *entry;
    const struct round *round;
    struct card card; /* through this hole, or the next if that was shared first */
    bool early;       /* its day has not opened, so its hole is not certain yet */
    bool late;        /* it was sent the morning after its day */
    bool replaces;    /* a later share that reached us first */
    bool after_result;
    bool opens_round;

    /* When the last round's result comes; 0 if it has. */
    int64_t result_at;
    struct wall_time result_time;
    bool result_is_overdue;
    const char *timezone;
};

/* As mrkdwn, after that of any other score in the same message. */
void reply_add(struct buffer *text, const struct reply *reply);

/* The emoji that stands for a score. */
const char *reply_reaction(int score);
