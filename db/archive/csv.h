/* Reads for the CSV of scores, in a fixed order. */
#pragma once

#include "db/engine/db.h"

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

struct db_rows *db_export_submissions(struct db *db, struct channel_key key,
                                      bool with_disqualified);
bool db_export_next_submission(struct db_rows *rows, struct exported_submission *submission);

bool db_export_has_side_scores(struct db *db, struct channel_key key);
