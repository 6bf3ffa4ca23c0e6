/* One call's part of a query's result. Internal to db/. */
#pragma once

#include "db/engine/connection.h"

struct db_rows {
    struct db *db;
    struct query *query;
    int call; /* counts from 1, as WITH ORDINALITY does */

    bool located;
    int first_row;
    int end_row;
    int next_row;
    int first_column;
};
