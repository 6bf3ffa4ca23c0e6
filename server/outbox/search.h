/*
 * Slack has no idempotency key. So a post that may have taken effect is looked for in history, by
 * the key in its metadata, before it is sent again. Internal to server/outbox/.
 */
#pragma once

#include "server/outbox/job.h"

/* Turns the job's prepared post into a call for the next page. Returns the key to look for. */
const char *search_prepare(struct job *job, struct arena *texts);

/* The post, if this page has it. If not, the job is set to read on, or to send it again. */
const json_t *search_read_page(struct job *job, const char *key);

/* True if the call failed only because its cursor had expired. */
bool search_start_over(struct job *job);
