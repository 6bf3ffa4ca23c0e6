/* Runs one of our other programs, which gets none of the server's secrets or descriptors. */
#pragma once

#include <stdint.h>

#include "core/base/buffer.h"

enum {
    CHILD_ARGUMENTS_MAX = 15
};

struct child {
    const char *program; /* its name: it is beside the server, or where a package puts it */
    const char *arguments[CHILD_ARGUMENTS_MAX + 1];
    int input; /* a descriptor, which stays the caller's; a file, so that nothing waits to write */
    size_t output_mib_max;
    int64_t deadline_ms;
    const char *purpose; /* "draw a scorecard", for the log */
};

enum child_end {
    CHILD_SUCCEEDED,
    CHILD_NOT_STARTED,
    CHILD_LATE,
    CHILD_FAILED,
};

/* A file in memory for `input`, which the caller closes. If -1, child_run() will fail. */
int child_input(const void *bytes, size_t length);

/* Blocks until the deadline at most. On failure logs why, and leaves `output` empty. */
enum child_end child_run(const struct child *child, struct buffer *output);
