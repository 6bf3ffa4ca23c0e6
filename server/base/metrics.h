/* This process's counters, in Prometheus's text format. Safe from any thread. */
#pragma once

#include <stdint.h>

#include "core/base/buffer.h"

/* The counters that have one label. */
enum counter {
    COUNTER_SHARES,
    COUNTER_SLACK_CALLS,
    COUNTER_ABANDONED,
    COUNTER_PUT_OFF,
    COUNTER_COUNT,
};

/* Label values must be string constants: they are kept, and not escaped. */
void metrics_count(enum counter counter, const char *label);
void metrics_count_request(const char *route, unsigned status, int64_t microseconds);

/* These start a series at 0. Prometheus sees no increase in one that first appears at 1. */
void metrics_expect(enum counter counter, const char *label);
void metrics_expect_request(const char *route, unsigned status);

void metrics_write(struct buffer *out);
void metrics_write_gauge(struct buffer *out, const char *name, const char *help, int64_t value);
