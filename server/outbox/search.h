/*
 * Slack has no idempotency key. So a post that may have taken effect is looked for in history, by
 * the key in its metadata, before it is sent again. Internal to server/outbox/.
 */
#pragma once

#include "server/outbox/job.h"

/* Whether the job's post must be looked for before it is sent. */
bool search_is_needed(const struct job *job);

/* Turns the job's prepared post into a call for the next page. Returns the key to look for. */
const char *search_prepare(struct job *job, struct arena *texts);

/* The post, if this page has it. If not, the job is set to read on, or to send it again. */
const json_t *search_read_page(struct job *job, const char *key);

/* After a refused call: true if the search has another way to go on. */
bool search_recover(struct job *job);

/* Moves any doubt into the payload, for a post that leaves its lane and comes back later. */
void search_put_off(struct job *job);

/* Whether a post that was put off must rest before it is looked for. Taking the mark removes it. */
void search_mark_recent(struct job *job);
bool search_take_recent(struct job *job);

void search_end(struct job *job);

/*
 * Has the post of this payload looked for before it is sent, from `since` or with 0 from when it
 * was queued, unless a search is open already. Returns the search's state.
 */
json_t *search_open(json_t *payload, int64_t since);

/* Whether the post is, or ever was, to be looked for. */
bool search_has_begun(const json_t *payload);

/* "" if the message has none. */
const char *search_key_of(const json_t *message);
