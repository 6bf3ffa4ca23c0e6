/* Reads for `wordle-golf export`, in a fixed order. */
#pragma once

#include "db/channels.h"

struct exported_submission {
    const char *player;
    const char *name; /* or NULL */
    int puzzle;
    int score;
    bool hard;
    int64_t ts;
    bool played;
    bool in_announced_round;
};

/* Either part of `filter` may be NULL, for all. */
size_t db_export_channels(struct db *db, struct channel_key filter, struct channel_key **keys);

struct db_rows *db_export_submissions(struct db *db, struct channel_key key);
bool db_export_next_submission(struct db_rows *rows, struct exported_submission *submission);

/* Column 0 is each round as JSON. */
struct db_rows *db_export_rounds(struct db *db, struct channel_key key);
