/* The picture of a Cup's race. The job's payload has the Cup's `first_day` and `last_day`. */
#pragma once

#include "server/outbox/job.h"

extern const struct job_kind RACE_JOB;
