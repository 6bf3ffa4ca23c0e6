/* Whether Postgres could store a share now, found out by going through the motions. */
#pragma once

#include "server/app/app.h"

enum {
    STORAGE_PROBLEM_SIZE = 256
};

struct storage {
    bool reachable;
    char problem[STORAGE_PROBLEM_SIZE]; /* a clause, or "" if it is unreachable or there is none */
    int shares_refused;                 /* lately and in a row, for a cause that is not known */
};

/* For one thread only. A verdict stands for a second, since anyone may ask for /health. */
struct storage storage_examine(const struct app *app, int64_t deadline_ms);
