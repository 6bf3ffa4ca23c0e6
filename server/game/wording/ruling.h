/* What the bot says about rulings and about the buttons on notes. */
#pragma once

#include "core/golf/strike.h"
#include "core/side/games.h"
#include "server/base/json.h"

struct ruling {
    const struct side_game *side; /* NULL for Wordle */
    const char *organiser;        /* NULL if it is the player's own doing */
    const char *player;
    struct strike strike; /* as it was before the ruling */
    bool was_hole;
    bool is_hole;
    bool is_earlier;   /* a day of the earlier rounds */
    bool disqualified; /* for that day */
    int score;         /* that takes the submission's place; 0 for none */
    int today;
};

/* For the channel. */
json_t *ruling_voided(const struct ruling *ruling, const struct entry *entry);
json_t *ruling_exchanged(const struct ruling *ruling);
json_t *ruling_restored(const struct ruling *ruling);
json_t *ruling_corrected(const struct ruling *ruling);
json_t *ruling_disqualified(const struct ruling *ruling, struct period days);
json_t *ruling_reinstated(const struct ruling *ruling);

/* For the one who asked. */
json_t *ruling_nothing_to_void(const struct ruling *ruling);
json_t *ruling_nothing_to_unvoid(const struct ruling *ruling);
json_t *ruling_is_corrected(const struct ruling *ruling);
json_t *ruling_corrected_already(const struct ruling *ruling);
json_t *ruling_day_not_open(const struct ruling *ruling);
json_t *ruling_disqualified_already(const struct ruling *ruling, struct period days);
json_t *ruling_nothing_to_reinstate(const struct ruling *ruling);
json_t *ruling_appeal_refused(const struct ruling *ruling, enum appeal appeal);
