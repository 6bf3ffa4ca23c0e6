/*
 * Reads JSON from outside into a jansson tree, within limits on depth and size. It leaves out
 * members that nobody reads, since building their trees would be most of the cost of an event.
 */
#pragma once

#include <jansson.h>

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
 * Sets `tree`, to NULL on failure. It lacks the members named in `unread`, at any depth, whose
 * syntax is checked like the rest. `unread` ends with NULL. Takes linear time.
 */
enum filter_result json_filter(const char *text, size_t length, const char *const *unread,
                               json_t **tree);
