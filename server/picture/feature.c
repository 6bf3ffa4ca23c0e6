#include "server/feature.h"

#include "server/picture/picture.h"

static const struct job_kind *const JOBS[] = {&PICTURE_JOB, NULL};

const struct feature PICTURE_FEATURE = {.jobs = JOBS};
