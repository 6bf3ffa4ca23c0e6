/* The one message in which an import tells the channel how it is going. */
#pragma once

#include "server/base/json.h"

enum progress_state {
    PROGRESS_READING,
    PROGRESS_FINISHED,
    PROGRESS_STOPPED,
};

struct progress {
    enum progress_state state;
    int found;             /* submissions that were new */
    const json_t *skipped; /* the tally of server/game/recall.h, or NULL */
    bool wants_early;      /* to take some of those */
    bool wants_late;
    int reached_day;   /* of the oldest message seen, or -1 */
    const char *error; /* why it stopped */
};

json_t *progress_message(const struct progress *progress);

/* For the person who asked, when that message cannot be posted. */
json_t *progress_refusal(bool not_in_channel, const char *error);
