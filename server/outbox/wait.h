/* How long things wait. Internal to server/outbox/. */
#pragma once

#include "server/outbox/attempt.h"

/* The longest that a claim's transaction, or any other short one, may take. */
enum {
    TRANSACTION_MS = 5000
};

int wait_timeout_ms(const struct config *config);

/* For Slack to show the effect of a call. */
int wait_doubt_ms(const struct config *config);

/* How long a lease must last: for the claim's commit, the call, and Slack to show its effect. */
int wait_lease_ms(const struct config *config);

/* Between half and all of a wait that doubles each time. */
int wait_backoff_ms(int failures);

/* What a Retry-After covers in the workspace: for posts one channel, else the whole method. */
const char *wait_pause_name(struct db *db, const struct job *job);

/* The job is in the background, and may be one of thousands that share a call a minute. */
bool wait_is_patient(const struct attempt *attempt);

/* When a pause ends, what someone waits for gets the first calls. The rest spread out. */
int wait_out_pause(const struct attempt *attempt, int pause_ms);
