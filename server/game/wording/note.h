/* The private note on a share that is not on a card: the cause, and what to do (G14, G16). */
#pragma once

#include "core/golf/verdict.h"
#include "server/base/json.h"

struct note {
    const struct entry *entry;    /* OUTCOME_PLAYED means a day that is no hole: a weekend */
    const struct entry *standing; /* the submission that a second share lost to, or NULL */
    int sent_day;
    int today;
    int64_t day_end; /* of today */
    const char *timezone;
    const char *readers_zone; /* or NULL */
};

json_t *note_message(const struct note *note);
