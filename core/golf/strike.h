/* What rulings are about, and what they leave possible: `void`, `correct`, and buttons on notes. */
#pragma once

#include "core/golf/verdict.h"

/* Where a player stands on one puzzle. */
struct strike {
    int puzzle;
    bool closed;                    /* its hole has closed; left to the caller */
    const struct entry *submission; /* or NULL */
    const struct entry *struck;     /* the one struck last, or NULL */
};

/* `entries` must hold the player's for the puzzles in question, here and below. */
struct strike strike_of(int puzzle, const struct entry *entries, size_t count);

/* Whether the player has never had a submission for it. */
bool strike_is_empty(struct strike strike);

/* Whether an organiser's correction is the last word, so that only an organiser may change it. */
bool strike_is_corrected(struct strike strike);

/* Even if a move to a zone further west has brought its date back. */
bool strike_day_has_closed(const struct timeline *timeline, struct moment now, int puzzle);

/*
 * About today's puzzle; or about tomorrow's, if the player has only ever submitted that. So saying
 * `void` twice never strikes two days.
 */
struct strike strike_find(int today, const struct entry *entries, size_t count);

/* Why a share cannot take the place of one that was struck. */
enum bar {
    BAR_NONE,
    BAR_OLDER,  /* than the ruling */
    BAR_BETTER, /* than the score that its player withdrew */
};

/* `struck` may be NULL. */
enum bar strike_bar(const struct entry *struck, const struct entry *share);

/* `entry` as it is once struck at `instant`. */
struct entry strike_entry(struct entry entry, int64_t instant, bool withdrawn);

/* What takes the place of the strike's submission. `score` is 0 for none. */
struct entry strike_correction(struct strike strike, int score, int64_t instant);

/* What the button on a note can do for its share. */
enum appeal {
    APPEAL_GRANTED,
    APPEAL_OUTDATED, /* the player's score has gone another way */
    APPEAL_TOO_LATE,
};

/*
 * Whether a player may now count their own remark, or their worse second share in place of
 * the first, which is then withdrawn. The state's moment is now.
 */
enum appeal strike_may_count(const struct game_state *state, const struct entry *refused);
