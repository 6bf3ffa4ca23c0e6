/*
 * Replies that have waited long go out as one post. Its payload keeps them as separate pages, so
 * that one can still be taken out. Internal to server/outbox/.
 */
#pragma once

#include "server/outbox/job.h"

/* Adds another reply's payload to the job's, if they go to one place and fit one message. */
bool merge_absorb(struct job *job, const json_t *other);

bool merge_is_merged(const json_t *payload);

/* The one message. Its metadata has the first page's `key`, and all of them as `keys`. */
json_t *merge_message(const json_t *payload);
