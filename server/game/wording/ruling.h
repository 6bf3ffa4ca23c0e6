/* What the bot says about `void` and `unvoid`. */
#pragma once

#include "core/golf/strike.h"
#include "server/base/json.h"

struct ruling {
    const char *official;
    const char *player;
    struct strike strike; /* as it was before the ruling */
    bool hole_changed;    /* it is the day's only score, so the hole went or came with it */
};

/* For the channel. */
json_t *ruling_voided(const struct ruling *ruling);
json_t *ruling_restored(const struct ruling *ruling);

/* For the official. */
json_t *ruling_confirmation(const struct ruling *ruling, bool voided);
json_t *ruling_nothing_to_void(const struct ruling *ruling);
json_t *ruling_nothing_to_unvoid(const struct ruling *ruling);
