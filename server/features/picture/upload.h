/* The scorecard picture that follows a result. */
#pragma once

#include "server/outbox/job.h"

extern const struct job_kind PICTURE_JOB;

/* The job's payload, as the `sequel` of a result's post. */
json_t *picture_sequel(int round);
