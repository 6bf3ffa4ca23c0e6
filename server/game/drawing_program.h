/* Runs wordle-golf-scorecard. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/base/buffer.h"

/* Blocks until `deadline_ms` at most. On failure logs why, and leaves `png` empty. */
bool drawing_program_run(const struct buffer *input, int64_t deadline_ms, struct buffer *png)
    __attribute__((warn_unused_result));

/* The same for the line that lists what no font can draw, which may be empty. */
bool drawing_program_missing_scripts(int64_t deadline_ms, struct buffer *scripts);
