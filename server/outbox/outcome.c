#include "server/outbox/outcome.h"

#include <string.h>

#include "core/base/calendar.h"
#include "db/outbox/status.h"
#include "server/base/log.h"
#include "server/base/metrics.h"
#include "server/outbox/lanes.h"
#include "server/outbox/post.h"
#include "server/outbox/search.h"
#include "server/outbox/wait.h"

enum {
    FAILURES_MAX = 30, /* about 20 minutes of errors from Slack */
    DOUBTS_MAX = 6,    /* sends of one post that history then did not show */
    BLAMELESS_FAILURES_MAX = FAILURES_MAX / 4, /* enough for the longest backoff */
    DOUBT_HOLDS_MS = 30000,
};

/* However often a post has failed, a short outage of Slack's must not cost it. */
static const int64_t DOUBTS_TRIED_FOR = 5 * INSTANT_MINUTE;

/* A failure that is not the job's own lengthens its wait, but leaves it most of its tries. */
static int after_blameless_failure(int failures)
{
    return failures + (failures < BLAMELESS_FAILURES_MAX);
}

static bool is_given_up(const struct attempt *attempt)
{
    const struct job *job = &attempt->job;
    int failures_max = job->kind->failures_max > 0 ? job->kind->failures_max : FAILURES_MAX;
    bool worn_out =
        attempt->stored_state.failures - attempt->stored_state.store_failures + 1 >= failures_max;
    switch (job->call.ending) {
    case SLACK_OK:
    case SLACK_LIMITED:
    case SLACK_UNREACHED: /* no fault of this job, so nothing is gained by dropping it */
        return false;
    case SLACK_BUSY:
        return worn_out;
    case SLACK_IN_DOUBT:
        return worn_out || job->at_most_once ||
               (job_is_post(job) && job->kind->failures_max == 0 &&
                attempt->stored_state.doubts + 1 >= DOUBTS_MAX &&
                job->claimed_at - job->queued_at >= DOUBTS_TRIED_FOR);
    default:
        return true;
    }
}

bool outcome_locks_rows(const struct attempt *attempt)
{
    const struct job *job = &attempt->job;
    return attempt->decided &&
           (job->call.ending == SLACK_OK ? job->kind->finish_locks : is_given_up(attempt));
}

static struct job_outcome after_step(struct job *job, enum job_step step)
{
    job->state = (struct lane_state){0};
    json_object_del(job->payload, ATTEMPT_TEXT_ALONE);
    return (struct job_outcome){
        .complete = step == JOB_DONE, .rewrite = true, .progressed = true, .wait_ms = job->wait_ms};
}

/* A patient job that waits its turn at a rate limit is not stuck. */
static struct job_outcome after_pause(const struct attempt *attempt, int wait_ms)
{
    bool patient = wait_is_patient(attempt);
    return (struct job_outcome){.rewrite = patient, .progressed = patient, .wait_ms = wait_ms};
}

static struct job_outcome after_success(struct db *db, struct attempt *attempt)
{
    struct job *job = &attempt->job;
    const json_t *reply = job->call.reply;
    if (attempt->plan == PLAN_SEARCH) {
        reply = search_read_page(job, attempt->sought_key);
        if (reply == NULL) {
            job->state.failures = 0;
            return (struct job_outcome){.rewrite = true};
        }
    }
    return after_step(job,
                      job->kind->finish != NULL ? job->kind->finish(db, job, reply) : JOB_DONE);
}

static void warn(void *line)
{
    log_warning("%s", (const char *)line);
}

static void report_trouble(struct db *db, const struct job *job, const char *what)
{
    db_on_commit(db, warn,
                 db_printf(db, "%s %s job of %s/%s: %s: %s", what, job->kind->name,
                           job->lease.lane.team, job->lease.lane.channel, job->call.method,
                           job->call.error));
}

static void count_abandoned(void *job)
{
    metrics_count(COUNTER_ABANDONED, ((const struct job *)job)->kind->name);
}

static void report_abandoned(struct db *db, struct job *job)
{
    report_trouble(db, job, "gave up a");
    /* Removing the bot is no fault to be alerted to. */
    if (job->call.ending != SLACK_CHANNEL_GONE && job->call.ending != SLACK_TOKEN_DEAD) {
        db_on_commit(db, count_abandoned, job);
    }
}

static void record_error(struct db *db, const struct job *job)
{
    if (job->lease.lane.channel[0] != '\0') {
        db_delivery_error_record(
            db, job_channel(job),
            (struct delivery_error){job->now, job->kind->name, job->call.method, job->call.error});
    }
}

static struct job_outcome after_giving_up(struct db *db, struct attempt *attempt)
{
    struct job *job = &attempt->job;
    if (attempt->plan == PLAN_SEARCH && search_recover(job)) {
        return (struct job_outcome){.rewrite = true};
    }
    if (slack_call_may_pass_as_text(&job->call) &&
        !json_true_at(job->payload, ATTEMPT_TEXT_ALONE)) {
        json_object_set_new(job->payload, ATTEMPT_TEXT_ALONE, json_true());
        report_trouble(db, job, "will send only the text of a");
        return (struct job_outcome){.rewrite = true};
    }
    enum job_step step = job->kind->abandon != NULL ? job->kind->abandon(db, job) : JOB_DONE;
    if (attempt->plan == PLAN_SEARCH) {
        search_end(job);
    }
    if (step == JOB_DONE) {
        report_abandoned(db, job);
    } else {
        report_trouble(db, job, "went past an error in a");
    }
    struct job_outcome outcome = after_step(job, step);
    outcome.copied = true;
    return outcome;
}

static struct job_outcome after_setback(struct db *db, struct attempt *attempt)
{
    struct job *job = &attempt->job;
    const struct slack_call *call = &job->call;
    if (job->state.failures == 0) {
        report_trouble(db, job, "will retry a");
    }
    if (call->ending == SLACK_LIMITED) {
        if (call->url == NULL) {
            db_outbox_pause(db, job->lease.lane.team, wait_pause_name(db, job),
                            call->retry_after_ms);
        }
        return after_pause(attempt, wait_out_pause(attempt, call->retry_after_ms));
    }
    job->state.failures = call->ending == SLACK_UNREACHED
                              ? after_blameless_failure(job->state.failures)
                              : job->state.failures + 1;
    int wait_ms = wait_backoff_ms(job->state.failures);
    if (call->ending == SLACK_IN_DOUBT && job_is_post(job)) {
        job->state.in_doubt = true;
        wait_ms = wait_doubt_ms(job->outbox->config) + wait_backoff_ms(++job->state.doubts) / 4;
    }
    return (struct job_outcome){.wait_ms = wait_ms};
}

static struct job_outcome without_a_call(struct db *db, struct attempt *attempt)
{
    struct job *job = &attempt->job;
    switch (attempt->plan) {
    case PLAN_NOTHING:
        return (struct job_outcome){.complete = true};
    case PLAN_EXPIRED:
        log_info_on_commit(db, db_printf(db, "dropped an expired %s job of %s/%s", job->kind->name,
                                         job->lease.lane.team, job->lease.lane.channel));
        return (struct job_outcome){.complete = true};
    case PLAN_REST:
        search_take_recent(job);
        return (struct job_outcome){.rewrite = true, .wait_ms = wait_doubt_ms(job->outbox->config)};
    default:
        return attempt->paused ? after_pause(attempt, attempt->wait_ms)
                               : (struct job_outcome){.wait_ms = attempt->wait_ms};
    }
}

static struct job_outcome after_the_call(struct db *db, struct attempt *attempt)
{
    struct job *job = &attempt->job;
    if (job->call.ending == SLACK_OK) {
        return after_success(db, attempt);
    }
    record_error(db, job);
    return is_given_up(attempt) ? after_giving_up(db, attempt) : after_setback(db, attempt);
}

/* Whether a post in doubt would hold its channel too long, by the end of its next call. */
static bool outstays(const struct attempt *attempt, struct job_outcome outcome)
{
    const struct job *job = &attempt->job;
    if (outcome.complete || outcome.progressed || strcmp(job->lease.lane.name, LANE_POSTS) != 0 ||
        (attempt->sought_key == NULL && !search_is_needed(job))) {
        return false;
    }
    int64_t held_ms = (job->now - job->sent_at) / (INSTANT_SECOND / 1000);
    return held_ms + outcome.wait_ms + wait_timeout_ms(job->outbox->config) > DOUBT_HOLDS_MS;
}

static struct job_outcome set_aside(struct db *db, struct attempt *attempt)
{
    struct job *job = &attempt->job;
    search_put_off(job);
    if (attempt->sought_key == NULL) {
        search_mark_recent(job);
    }
    job_enqueue_maybe_yielding(db, job->kind, lane_of_channel(job_channel(job), LANE_DOUBTS),
                               json_incref(job->payload), job->queued_at, job->yields);
    log_info_on_commit(db, db_printf(db, "set aside a post in doubt of %s/%s", job->lease.lane.team,
                                     job->lease.lane.channel));
    return (struct job_outcome){.complete = true, .copied = true};
}

struct job_outcome outcome_decide(struct db *db, struct attempt *attempt, int64_t now)
{
    struct job *job = &attempt->job;
    job->now = now;
    attempt->changed = false;
    bool tried = attempt->tries++ > 0;
    if (attempt->stored_payload == NULL) {
        /* The job is gone, unless it was never planned. */
        bool gone = job->payload != NULL || attempt->plan == PLAN_NOTHING;
        return (struct job_outcome){.complete = gone, .wait_ms = attempt->wait_ms};
    }
    /* An earlier try at this transaction may have changed these. */
    if (tried) {
        json_decref(job->payload);
        job->payload = json_loads(attempt->stored_payload, 0, NULL);
        job->state = attempt->stored_state;
    }
    struct job_outcome outcome =
        attempt->decided ? after_the_call(db, attempt) : without_a_call(db, attempt);
    return outstays(attempt, outcome) ? set_aside(db, attempt) : outcome;
}

static bool rests_on_payload(const struct attempt *attempt, struct job_outcome outcome)
{
    return attempt->stored_payload != NULL && (!outcome.complete || outcome.copied);
}

struct db_rows *outcome_request_check(struct db *db, const struct attempt *attempt,
                                      struct job_outcome outcome)
{
    const struct job *job = &attempt->job;
    return db_lease_check(db, job->lease, rests_on_payload(attempt, outcome) ? job->id : 0);
}

void outcome_store(struct db *db, const struct attempt *attempt, struct job_outcome outcome)
{
    const struct job *job = &attempt->job;
    if (outcome.complete) {
        db_outbox_complete(db, job->lease.lane, job->id);
        return;
    }
    if (outcome.rewrite) {
        db_outbox_rewrite(db, job->lease.lane, job->id, json_keep(db_arena(db), job->payload),
                          outcome.progressed ? job->now : job->queued_at);
    }
    db_outbox_postpone(db, job->lease.lane, job->state, outcome.wait_ms);
}

void outcome_check(struct db *db, struct attempt *attempt, struct job_outcome outcome,
                   struct db_rows *check)
{
    if (!db_next(check)) {
        db_roll_back(db); /* whoever has the lane now runs the job's hooks too */
        return;
    }
    const char *payload = db_get_text(check, 0);
    if (!db_failed(db) && rests_on_payload(attempt, outcome) &&
        (payload == NULL || strcmp(payload, attempt->stored_payload) != 0)) {
        attempt->stored_payload =
            payload != NULL ? arena_copy_text(&attempt->texts, payload) : NULL;
        attempt->changed = true;
        db_roll_back(db);
    }
}

static void put_off_unclaimed(struct db *db, struct job *job)
{
    int failures = after_blameless_failure(job->state.failures);
    if (job->kind != NULL) {
        job->call.method = "preparing it";
        slack_call_fail(&job->call, SLACK_BUSY, "it failed in Postgres");
        record_error(db, job);
        report_trouble(db, job, "will retry a");
    }
    db_outbox_put_off(db, job->lease.lane, failures, wait_backoff_ms(failures));
}

void outcome_put_off(struct db *db, void *context)
{
    struct attempt *attempt = context;
    struct job *job = &attempt->job;
    job->state = attempt->stored_state;
    if (attempt->tries == 0) {
        put_off_unclaimed(db, job);
        return;
    }
    job->state.in_doubt = job->state.in_doubt || job->call.sent; /* it may have gone through */
    bool last_try = !attempt->blameless && job_is_on_last_try(job);
    job->state.store_failures += !attempt->blameless && !last_try;
    job->state.failures = after_blameless_failure(job->state.failures);
    struct job_outcome outcome = {.wait_ms = wait_backoff_ms(job->state.failures)};
    if (attempt->decided && last_try && !post_is_kept(job)) {
        /* A copy, since the call's true outcome is tried again if this fails too. */
        struct job *dropped = memcpy(db_new(db, 1, sizeof *job), job, sizeof *job);
        slack_call_fail(&dropped->call, SLACK_REFUSED, "its outcome could not be stored");
        report_abandoned(db, dropped);
        outcome.complete = true;
    }
    db_lane_lock(db, job->lease.lane);
    if (!db_next(db_lease_check(db, job->lease, 0))) {
        db_roll_back(db);
    }
    outcome_store(db, attempt, outcome);
}
