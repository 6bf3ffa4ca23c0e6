/* What the bot says about `void`, `unvoid`, `correct` and the buttons on notes. */
#pragma once

#include "core/golf/strike.h"
#include "server/base/json.h"

struct ruling {
    const char *official; /* NULL if it is the player's own doing */
    const char *player;
    struct strike strike; /* as it was before the ruling */
    bool was_hole;
    bool is_hole;
    int score; /* that takes the submission's place; 0 for none */
    int today; /* for corrections */
};

/* For the channel. */
json_t *ruling_voided(const struct ruling *ruling, const struct entry *entry);
json_t *ruling_exchanged(const struct ruling *ruling);
json_t *ruling_restored(const struct ruling *ruling);
json_t *ruling_corrected(const struct ruling *ruling);

/* For the one who asked. */
json_t *ruling_nothing_to_void(const struct ruling *ruling);
json_t *ruling_nothing_to_unvoid(const struct ruling *ruling);
json_t *ruling_is_corrected(const struct ruling *ruling);
json_t *ruling_corrected_already(const struct ruling *ruling);
json_t *ruling_day_out_of_reach(const struct ruling *ruling, int announced_through);
json_t *ruling_appeal_refused(const struct ruling *ruling, enum appeal appeal);
