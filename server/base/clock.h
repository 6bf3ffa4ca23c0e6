/* Instants are microseconds since 1970. For deadlines and waits, see db_clock_ms(). */
#pragma once

#include <stdbool.h>
#include <stdint.h>

int64_t clock_real(void);

/* Monotonic, for measuring. */
int64_t clock_steady_us(void);

/* The real time plus the seconds in `clock_file`, which may be NULL. */
int64_t clock_game(const char *clock_file);

/* False unless the file holds a number of seconds. */
bool clock_read_offset(const char *clock_file, int64_t *offset);
