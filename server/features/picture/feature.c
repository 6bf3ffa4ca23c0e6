#include "server/inbound/feature.h"

#include "server/features/picture/upload.h"

static const struct job_kind *const JOBS[] = {&PICTURE_JOB, NULL};

const struct feature PICTURE_FEATURE = {.jobs = JOBS, .game.result_sequel = &PICTURE_JOB};
