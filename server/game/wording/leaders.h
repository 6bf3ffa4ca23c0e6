/* A leaderboard, of golf or of anything else in which a low average is good. */
#pragma once

#include "core/golf/period.h"
#include "db/golf/records.h"
#include "server/slack/message.h"

struct leaderboard {
    enum leaders_period period;
    int today;
    const struct period *past; /* NULL for the period that today is in */
    struct field_totals field;
    const char *contest; /* for the title, or NULL */
    const char *prize;   /* what is won: "round" */
    void (*add_average)(struct buffer *text, int hundredths);
    const char *asker; /* NULL if the whole channel will read it */
};

/* Ranks the field, in place. */
void leaderboard_add(struct message *message, const struct leaderboard *board);
