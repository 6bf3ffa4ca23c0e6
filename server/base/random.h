#pragma once

#include <stddef.h>
#include <stdint.h>

/* At most 256, from the kernel, so fit for secrets. Ends the process if there are none. */
void random_bytes(void *bytes, size_t length);

/* From 0 to INT64_MAX. */
int64_t random_int64(void);
