#include "server/inbound/feature.h"

#include "server/features/picture/describe.h"
#include "server/game/upload.h"

static int round_of(const struct job *job)
{
    return (int)json_int_at(job->payload, "round");
}

static bool describe(struct db *db, const struct job *job, struct picture *picture)
{
    struct result result;
    if (!db_result_read(db, job_channel(job), round_of(job), &result)) {
        return false;
    }
    *picture = (struct picture){db_printf(db, "round-%d-scorecard.png", round_of(job)),
                                describe_for_drawing(&result), describe_as_alt_text(&result)};
    return true;
}

static void prepare(struct db *db, struct job *job)
{
    upload_prepare(db, job, db_printf(db, "Round %d scorecard", round_of(job)), describe);
}

static const struct job_kind PICTURE_JOB = {
    .name = "picture", .prepare = prepare, UPLOAD_JOB_STEPS};

static const struct job_kind *const JOBS[] = {&PICTURE_JOB, NULL};

const struct feature PICTURE_FEATURE = {.jobs = JOBS, .game.result_follow_up = &PICTURE_JOB};
