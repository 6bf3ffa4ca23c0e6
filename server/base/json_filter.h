/*
 * Checks JSON before jansson sees it: the syntax, the depth, and what its tree would cost. It also
 * leaves out members that nobody reads, since building their trees is most of the cost of an event.
 */
#pragma once

#include "core/base/buffer.h"

enum {
    JSON_DEPTH_MAX = 64,
    JSON_TREE_BYTES_MAX = 8 * 1024 * 1024, /* what one parse may allocate, by estimate */
};

enum filter_result {
    FILTER_PASSED,
    FILTER_MALFORMED,
    FILTER_TOO_DEEP,
    FILTER_TOO_MANY_VALUES,
};

/*
 * Appends the text to `kept`, without the members named in `unread`, at any depth. Those are
 * checked like the rest, but cost nothing. `unread` ends with NULL. Takes linear time.
 */
enum filter_result json_filter(const char *text, size_t length, const char *const *unread,
                               struct buffer *kept);
