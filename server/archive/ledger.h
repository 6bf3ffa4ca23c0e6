/* What the checks of an export remember from one record to the next. */
#pragma once

#include "core/golf/settings.h"
#include "core/golf/tally.h"
#include "server/archive/reader.h"

/* What the channel that is being read has shown so far. Days are -1 where there is none. */
struct channel_facts {
    size_t format_count;
    int first_puzzle; /* of a counted submission */
    int last_puzzle;
    int64_t last_ts;
    int last_hole;   /* or the last day of its round, once that is finished */
    int round_holes; /* the least that its format can have; 0 before any round */
    int announced_rounds;
    int announced_through;
    bool may_lack_cards; /* it has a disqualification or an amended round */
    int earlier_until;   /* the day after the last earlier round, or 0 */
    int cups_until;      /* the day after the last Cup, or 0 */
};

/* Zeroed but for `zones` at first. */
struct ledger {
    struct zones zones;
    struct channel_facts channel;

    /* What must be unique there, as the names of an object. */
    json_t *in_file;
    json_t *in_section; /* a channel or a workspace */
    json_t *in_record;  /* a round or a room */

    json_t *scores;      /* counted: see ledger_score() */
    json_t *uncarded;    /* by puzzle: how many of those no announced card has shown yet */
    json_t *unexplained; /* the weekdays with a played share that is not counted, unless off */
    struct card *cards;  /* of the round */
    size_t card_count;
    size_t card_capacity;
    size_t members;
    struct buffer key;
};

/* Empties one of the ledger's sets. */
void ledger_renew(json_t **set);

/* Formats a key for a set. It lasts until the next call. */
const char *ledger_key(struct ledger *ledger, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/*
 * Adds an identity, a phrase such as "channel C1 of T1", or refuses the record as a repeat. A large
 * set forgets its identities, which leaves a distant repeat to Postgres's unique indexes.
 */
bool ledger_is_first(json_t *set, const struct record *record, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The channel's counted scores, at about a byte each. 0 is none. */
void ledger_note_score(struct ledger *ledger, const char *player, int puzzle, int score);
int ledger_score(struct ledger *ledger, const char *player, int puzzle);

void ledger_release(struct ledger *ledger);
