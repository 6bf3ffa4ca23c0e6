/* The names of time zones, asked of Postgres once in a process. */
#pragma once

#include "db/golf/zones.h"

/* They last as long as the process. None if the transaction has failed. */
struct zones zones_known(struct db *db);
