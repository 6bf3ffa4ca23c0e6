/* Writes the data as JSON. The same data gives the same bytes, at any time. */
#pragma once

#include <stdio.h>

#include "db/golf/channels.h"

/* Either part of `filter` may be NULL, for all. */
void export_json(struct db *db, struct channel_key filter, int64_t now, FILE *out);

/* The submissions as one table, for a spreadsheet. */
void export_csv(struct db *db, struct channel_key filter, int64_t now, FILE *out);
void export_side_csv(struct db *db, struct channel_key filter, FILE *out);
