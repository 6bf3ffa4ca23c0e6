/* This process's counters, in Prometheus's text format. Safe from any thread. */
#pragma once

#include <stdint.h>

#include "core/base/buffer.h"

/* Label values must be string constants: they are kept, and not escaped. */
void metrics_count_request(const char *route, unsigned status, int64_t microseconds);
void metrics_count_share(const char *outcome);
void metrics_count_slack_call(const char *result);
void metrics_count_abandoned(const char *kind);
void metrics_count_put_off(const char *part);

/* These start a series at 0. Prometheus sees no increase in one that first appears at 1. */
void metrics_expect_request(const char *route, unsigned status);
void metrics_expect_share(const char *outcome);
void metrics_expect_slack_call(const char *result);
void metrics_expect_abandoned(const char *kind);
void metrics_expect_put_off(const char *part);

void metrics_write(struct buffer *out);
void metrics_write_gauge(struct buffer *out, const char *name, const char *help, int64_t value);
