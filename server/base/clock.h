/* Instants are microseconds since 1970. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "db/engine/clock.h"

int64_t clock_real(void);

/* The real time plus the seconds in `clock_file`, which may be NULL. */
int64_t clock_game(const char *clock_file);

/* False unless the file holds a number of seconds. */
bool clock_read_offset(const char *clock_file, int64_t *offset);
