/* The private note on a share that is not on a card: the cause, and what to do. */
#pragma once

#include "core/golf/verdict.h"
#include "db/golf/columns.h"
#include "server/base/json.h"
#include "server/game/deadline.h"

/* The button that counts a note's share. Its value is the puzzle, `sent_at` and any `thread_ts`. */
#define NOTE_COUNT_ACTION "count_share"

struct note {
    const struct entry *entry;    /* OUTCOME_PLAYED means a day off */
    const struct entry *standing; /* the submission that a second share lost to, or NULL */
    const struct entry *struck;   /* the score that was struck before it, or NULL */
    bool closed;                  /* its puzzle's day is over */
    bool needs_late;              /* `late on` would put it on the card */
    bool round_was_over;          /* not even that would: its round ended while `late` was off */
    bool may_set;                 /* its reader is known to be able to change settings */
    const struct period *disqualification; /* that keeps it off a card, or NULL */
    int64_t grace_end;                     /* when `late on` stopped accepting it, or 0 */
    int grace_minute;                      /* the same on the channel's clock */
    struct id_list organisers;
    const char *thread_ts; /* or NULL */
    int sent_day;
    int first_puzzle; /* the state's */
    int today;
    int64_t day_end; /* of today */
    bool early;      /* the setting */
    int open_puzzle; /* the one to share instead: today's, or its own while that still counts */
    bool has_played_it;
    struct deadline deadline; /* of `open_puzzle` */
    const char *timezone;
    const char *readers_zone; /* or NULL */
};

json_t *note_message(const struct note *note);
