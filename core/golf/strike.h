/* Which of a player's entries `void` and `unvoid` are about. */
#pragma once

#include "core/golf/verdict.h"

struct strike {
    int puzzle;
    bool closed;                    /* its hole has closed, so nothing about it may change */
    const struct entry *submission; /* or NULL */
    const struct entry *struck;     /* the one struck last, or NULL */
};

/*
 * About today's puzzle; or about tomorrow's, if the player has only ever submitted that. So saying
 * `void` twice never strikes two days. `entries` must hold the player's for both.
 */
struct strike strike_find(const struct timeline *timeline, struct moment now,
                          const struct entry *entries, size_t count);
