#pragma once

#include <stddef.h>
#include <stdint.h>

/* From OpenSSL, so fit for secrets. Ends the process if there are none to be had. */
void random_bytes(void *bytes, size_t length);

/* From 0 to INT64_MAX. */
int64_t random_int64(void);
