/* Instants are microseconds since 1970. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

int64_t clock_real(void);

/* Monotonic: the first for deadlines and waits, db/'s too, and the second for measuring. */
int64_t clock_steady_ms(void);
int64_t clock_steady_us(void);

/* The real time plus the seconds in `clock_file`, which may be NULL. */
int64_t clock_game(const char *clock_file);

/* False unless the file holds a number of seconds. */
bool clock_read_offset(const char *clock_file, int64_t *offset);
