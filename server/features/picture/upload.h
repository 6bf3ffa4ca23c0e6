/* The scorecard picture that follows a result. */
#pragma once

#include "server/outbox/job.h"

extern const struct job_kind PICTURE_JOB;
