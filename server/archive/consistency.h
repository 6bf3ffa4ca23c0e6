/* Checks that an export's records agree with each other, and works out what they leave unsaid. */
#pragma once

#include "core/golf/settings.h"
#include "server/archive/reader.h"

/* What the channel that is being read has shown so far. Days are -1 where there is none. */
struct channel_facts {
    size_t format_count;
    int first_puzzle; /* of a counted submission */
    int last_puzzle;
    int64_t last_ts;
    int last_hole;
    int round_holes; /* the least that its format can have; 0 before any round */
    int announced_rounds;
    int announced_through;
};

/* Zeroed but for `zones` at first. */
struct ledger {
    struct zones zones;
    struct channel_facts channel;

    /* What must be unique there, as the names of an object. */
    json_t *in_file;
    json_t *in_section; /* a channel or a workspace */
    json_t *in_record;  /* a round or a room */

    json_t *scores;   /* counted, by puzzle and player */
    json_t *uncarded; /* by puzzle: how many of those no announced card has shown yet */
    int64_t lowest_total;
    size_t members;
    struct buffer key;
};

/* As a record_visitor's, with a ledger. They fill in derived fields and computed defaults. */
bool consistency_enter(void *context, const struct record *record);
bool consistency_leave(void *context, const struct record *record);

void consistency_release(struct ledger *ledger);
