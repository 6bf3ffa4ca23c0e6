/* Decides what a message with a share in it does to the game. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/golf/tally.h"
#include "core/shares/share.h"

enum outcome {
    /* The player's submission for its day. */
    OUTCOME_PLAYED,   /* on the card, if the day is a hole */
    OUTCOME_LATE,     /* statistics only: it came after a result, and its day is no hole */
    OUTCOME_IMPORTED, /* statistics only: from before the bot joined */
    /* Once a submission. */
    OUTCOME_VOIDED,
    /* Refused. */
    OUTCOME_SECOND, /* another share, or a ruling, stood in its way */
    OUTCOME_EARLY,  /* tomorrow's puzzle, which `early on` would accept */
    OUTCOME_WRONG_DAY,
    OUTCOME_ARCHIVE,
    OUTCOME_BAD_GRID,
    OUTCOME_REMARK, /* its author has been asked whether it is a score */
    OUTCOME_COUNT,
};

/* One version of one message, as it was judged; or an organiser's correction. */
struct entry {
    int64_t ts;
    int64_t sent_at; /* `ts`, or the time of the edit */
    int puzzle;
    int score;
    bool hard;
    struct grid grid;
    enum outcome outcome;
    bool answered; /* its author has had the reply or note */
    int64_t voided_at;
    bool withdrawn; /* voided by its own player */
    bool guessed;   /* from a paste that was, so that any better evidence overrules it */
    bool corrected; /* `ts` is the time of the ruling. If voided, it gives no score */
};

/* A message's first share; and for each day it could belong to, the first sound one and remark. */
enum {
    PASTE_SHARES_MAX = 11
};

/* One version of one message, to be judged. */
struct paste {
    int64_t ts;
    int64_t sent_at;
    bool recalled;  /* read from history or from an edit's old text, not delivered as news */
    bool guessed;   /* an edited message's text, taken for what was first sent */
    bool confirmed; /* stored as refused, and strike_may_count() has let its author count it */
    bool partial;   /* of one puzzle, though its message may have others */
    bool optional;  /* a part that is of no account unless it counts */
    struct share shares[PASTE_SHARES_MAX];
    size_t share_count;
};

/*
 * For each day on which the morning time changed, the one that the day began with, in minutes
 * since day 0 began. Ascending.
 */
struct old_mornings {
    int *times;
    size_t count;
};

/* What a paste is judged against. */
struct game_state {
    const struct timeline *timeline;
    struct moment sent;
    bool early;
    bool late;
    int late_since; /* the day on which it was turned on */
    int morning;
    struct old_mornings old_mornings;
    int joined_day;
    int first_puzzle; /* the player has had their try at earlier ones, though no entry shows it */
    /* At least those that cover the paste's puzzles, oldest first. */
    const struct announced_round *results;
    size_t result_count;
    struct periods disqualified;
    /* At least the player's entries for the paste's puzzles, and every entry of its message. */
    const struct entry *entries;
    size_t entry_count;
};

enum verdict_kind {
    VERDICT_IGNORE, /* nothing to store and nothing to say */
    VERDICT_KNOWN,  /* `entry` is stored already */
    VERDICT_NEW,
    /* `entry` is stored, and changes: it was confirmed, or it was imported and its event shows
     * that the bot was there, or it was guessed and an event shows its real score. */
    VERDICT_PROMOTED,
};

struct verdict {
    enum verdict_kind kind;
    struct entry entry;            /* zeroed if the paste is of no account */
    int day;                       /* the channel's day when it was sent */
    bool answer;                   /* the author is owed a reply or a note */
    bool needs_late;               /* refused, but `late on` would accept it */
    bool round_was_over;           /* refused, since `late` was off when its round ended */
    const struct entry *standing;  /* the submission that a second share lost to */
    const struct entry *struck;    /* the player's entry for that puzzle that was voided last */
    const struct entry *displaced; /* the submission of the same day that this one replaces */
    const struct entry *retracted; /* a version of the message that counts no more */
};

/* Fills in the shares of a paste whose `sent_at` is set. False if the text is only chat. */
bool paste_read_text(struct paste *paste, const char *text, size_t length);

/* Whether some channel's clock and settings could let the share count. */
bool paste_is_near(const struct paste *paste, const struct share *share);

/*
 * A message with several days' puzzles is judged as an optional paste for each, oldest first, and
 * then whole, which explains why if none counted. Returns how many `parts` come before the whole.
 */
size_t paste_split(const struct paste *paste, struct paste parts[static PASTE_SHARES_MAX]);

/* The paste from which an entry came, to judge it again once the entry is deleted. */
struct paste paste_from_entry(const struct entry *entry);

/* The pointers in the verdict lead into the state's entries. */
struct verdict verdict_reach(const struct paste *paste, const struct game_state *state);

/* The round, announced or not, in which `day` is a hole; or NULL. */
const struct round *state_round_of(const struct game_state *state, int day);

/* Whether a share of `puzzle`, sent at the state's moment, would be in time for a card. */
bool state_is_open_for(const struct game_state *state, int puzzle);

/* The minute of `day` at which `late` stops accepting the puzzle of the day before. */
int state_grace_end(const struct game_state *state, int day);

/* Call before today's morning time changes. It needs room for one more, and drops announced days.
 */
void old_mornings_note(struct old_mornings *old, struct wall_time morning, int announced_through);

bool outcome_is_submission(enum outcome outcome);

/* As stored and as shown in metrics. */
const char *outcome_name(enum outcome outcome);

/* OUTCOME_COUNT for an unknown name. */
enum outcome outcome_named(const char *name);
