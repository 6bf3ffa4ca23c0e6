#include "server/outbox/attempt.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/calendar.h"
#include "db/outbox/errors.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/metrics.h"
#include "server/base/random.h"
#include "server/outbox/lanes.h"
#include "server/outbox/post.h"
#include "server/outbox/search.h"
#include "server/slack/tokens.h"

enum {
    BACKOFF_FIRST_MS = 1000,
    BACKOFF_LONGEST_MS = 60000,
    FAILURES_MAX = 30, /* about 20 minutes of errors from Slack */
    DOUBTS_MAX = 6,    /* sends of one post that history then did not show */
    STORE_FAILURES_MAX = 6,
    BLAMELESS_FAILURES_MAX = FAILURES_MAX / 4, /* enough for the longest backoff */
    DOUBT_HOLDS_MS = 30000,
    GIVE_WAY_MS = 1000, /* longer than a clerk of another replica takes to notice a ready lane */
    DOUBT_WAIT_MS = 5000,
    UNKNOWN_KIND_WAIT_MS = 5000,
};

/* However often a post has failed, a short outage of Slack's must not cost it. */
static const int64_t DOUBTS_TRIED_FOR = 5 * INSTANT_MINUTE;

/* In the payload, from a refusal of the message's blocks until the job's next step. */
static const char TEXT_ALONE[] = "text_alone";

static int timeout_ms(const struct config *config)
{
    return config->slack_timeout_seconds * 1000;
}

static int doubt_wait_ms(const struct config *config)
{
    return timeout_ms(config) < DOUBT_WAIT_MS ? timeout_ms(config) : DOUBT_WAIT_MS;
}

int attempt_lease_ms(const struct config *config)
{
    return 2 * timeout_ms(config) + doubt_wait_ms(config);
}

static json_t *parse(const char *text)
{
    return text != NULL ? json_loads(text, 0, NULL) : NULL;
}

static bool is_post(const struct job *job)
{
    return job->call.method != NULL && strcmp(job->call.method, "chat.postMessage") == 0;
}

static void fail(struct attempt *attempt, enum slack_fate fate, const char *error)
{
    slack_call_fail(&attempt->job.call, fate, error);
    attempt->decided = true;
}

/* What a Retry-After covers in the workspace: for posts one channel, else the whole method. */
static const char *pause_name(struct db *db, const struct job *job)
{
    const char *channel = is_post(job) ? json_text_at(job->call.args, "channel") : NULL;
    return channel != NULL ? db_printf(db, "%s %s", job->call.method, channel) : job->call.method;
}

/* Nobody is waiting for it, and it may be one of thousands that share a call a minute. */
static bool is_patient(const struct attempt *attempt)
{
    const struct job *job = &attempt->job;
    return job->kind->queue != QUEUE_URGENT && !is_post(job) && attempt->sought_key == NULL;
}

/* When a pause ends, what someone waits for gets the first calls. The rest spread out. */
static int wait_out_pause(const struct attempt *attempt, int pause_ms)
{
    bool gives_way = is_patient(attempt) && !attempt->job.kind->awaited;
    int spread_ms = gives_way ? pause_ms / 8 : 0;
    return pause_ms + (gives_way ? GIVE_WAY_MS : 0) +
           (int)(random_int64() % (spread_ms + BACKOFF_FIRST_MS / 4));
}

static void take_token(struct attempt *attempt, const struct claimed_job *claimed)
{
    struct job *job = &attempt->job;
    enum token_state state = tokens_read(job->outbox->config, claimed->installation,
                                         claimed->lane.team, &job->call.token);
    if (state == TOKEN_NONE) {
        fail(attempt, SLACK_TOKEN_DEAD, "the workspace has no token");
    } else if (state == TOKEN_LOCKED) {
        attempt->plan = PLAN_WAIT;
        attempt->wait_ms = timeout_ms(job->outbox->config);
    }
}

static void plan_call(struct db *db, struct attempt *attempt, const struct claimed_job *claimed)
{
    struct job *job = &attempt->job;
    attempt->plan = PLAN_CALL;
    if (job->skips_call) {
        job->call.fate = SLACK_OK;
        attempt->decided = true;
        return;
    }
    if (job->state.in_doubt && job->at_most_once) {
        fail(attempt, SLACK_IN_DOUBT, "its worker stopped in mid-call");
        return;
    }
    if (search_take_recent(job)) {
        attempt->plan = PLAN_REST;
        return;
    }
    if (is_post(job) && search_is_needed(job)) {
        attempt->plan = PLAN_SEARCH;
        attempt->sought_key = search_prepare(job, &attempt->texts);
        attempt->stored_state.in_doubt = job->state.in_doubt = true;
    } else if (json_true_at(job->payload, TEXT_ALONE)) {
        slack_call_keep_text_alone(&job->call);
    }
    json_t *pauses = parse(claimed->pauses);
    int pause_ms = (int)json_int_at(pauses, pause_name(db, job));
    json_decref(pauses);
    if (pause_ms > 0) {
        attempt->plan = PLAN_WAIT;
        attempt->wait_ms = wait_out_pause(attempt, pause_ms);
        attempt->paused = true;
    } else {
        take_token(attempt, claimed);
    }
}

struct attempt *attempt_new(const struct outbox *outbox, const struct claimed_job *claimed,
                            int64_t token, int64_t now)
{
    struct attempt *attempt = memory_new(1, sizeof *attempt);
    struct arena *texts = &attempt->texts;
    struct job *job = &attempt->job;
    *job = (struct job){
        .outbox = outbox,
        .lease.lane = {arena_copy_text(texts, claimed->lane.team),
                       arena_copy_text(texts, claimed->lane.channel),
                       arena_copy_text(texts, claimed->lane.name)},
        .lease.token = token,
        .id = claimed->job.id,
        .queued_at = claimed->job.queued_at,
        .sent_at = claimed->sent_at != 0 ? claimed->sent_at : claimed->job.queued_at,
        .yields = claimed->job.yields,
        .claimed_at = now,
        .now = now,
        .state = claimed->state,
    };
    attempt->stored_state = claimed->state;
    attempt->plan = claimed->job.kind != NULL ? PLAN_WAIT : PLAN_NOTHING;
    return attempt;
}

static void store_payload(struct db *db, const struct job *job, int64_t queued_at,
                          struct buffer *text)
{
    json_write(text, job->payload);
    db_outbox_rewrite(db, job->lease, job->id, buffer_text(text), queued_at);
}

static void absorb_followers(struct db *db, struct attempt *attempt,
                             const struct claimed_job *claimed)
{
    struct job *job = &attempt->job;
    bool grew = false;
    for (size_t i = 0; job->kind->absorb != NULL && i < claimed->follower_count; i++) {
        json_t *other = parse(claimed->followers[i].payload);
        if (job->kind->absorb(job, other)) {
            db_outbox_absorb(db, job->lease.lane, claimed->followers[i].id);
            grew = true;
        }
        json_decref(other);
    }
    if (grew) {
        struct buffer text = {0};
        store_payload(db, job, job->queued_at, &text);
        attempt->stored_payload = arena_copy_text(&attempt->texts, buffer_text(&text));
        buffer_release(&text);
    }
}

void attempt_plan(struct db *db, struct attempt *attempt, const struct claimed_job *claimed)
{
    struct arena *texts = &attempt->texts;
    struct job *job = &attempt->job;
    job->kind = claimed->job.kind != NULL ? job_kind_named(job->outbox, claimed->job.kind) : NULL;
    if (job->kind == NULL) {
        attempt->wait_ms = UNKNOWN_KIND_WAIT_MS; /* in a rolling upgrade, a newer replica's */
        return;
    }
    attempt->stored_payload = arena_copy_text(texts, claimed->job.payload);
    job->payload = parse(claimed->job.payload);
    if (job_has_expired(job)) {
        attempt->plan = PLAN_EXPIRED;
        return;
    }
    absorb_followers(db, attempt, claimed);
    attempt->plan = PLAN_NOTHING;
    job->kind->prepare(db, job);
    if (job->call.method != NULL) {
        job->call.method = arena_copy_text(texts, job->call.method);
        job->call.url = job->call.url != NULL ? arena_copy_text(texts, job->call.url) : NULL;
        plan_call(db, attempt, claimed);
    }
}

void attempt_free(struct attempt *attempt)
{
    slack_call_release(&attempt->job.call);
    json_decref(attempt->job.payload);
    arena_release(&attempt->texts);
    free(attempt);
}

bool attempt_ready_call(struct attempt *attempt, int64_t claim_began_ms)
{
    struct job *job = &attempt->job;
    if (attempt->decided || (attempt->plan != PLAN_CALL && attempt->plan != PLAN_SEARCH)) {
        return false;
    }
    if (attempt->plan == PLAN_CALL && job->kind->work != NULL && !job->kind->work(job)) {
        fail(attempt, SLACK_REFUSED, "it could not be prepared");
        return false;
    }
    /* A call must never outlast its lease, or another replica could make it too. */
    int timeout = timeout_ms(job->outbox->config);
    int64_t left = claim_began_ms + 2 * timeout - clock_steady_ms();
    if (left < timeout / 2) {
        attempt->plan = PLAN_WAIT;
        return false;
    }
    job->call.timeout_ms = left < timeout ? (int)left : timeout;
    return true;
}

static bool is_given_up(const struct attempt *attempt)
{
    const struct job *job = &attempt->job;
    int failures_max = job->kind->failures_max > 0 ? job->kind->failures_max : FAILURES_MAX;
    bool worn_out = attempt->stored_state.failures + 1 >= failures_max;
    switch (job->call.fate) {
    case SLACK_OK:
    case SLACK_LIMITED:
    case SLACK_UNREACHED: /* no fault of this job, so nothing is gained by dropping it */
        return false;
    case SLACK_BUSY:
        return worn_out;
    case SLACK_IN_DOUBT:
        return worn_out || job->at_most_once ||
               (is_post(job) && attempt->stored_state.doubts + 1 >= DOUBTS_MAX &&
                job->claimed_at - job->queued_at >= DOUBTS_TRIED_FOR);
    default:
        return true;
    }
}

bool attempt_settles_alone(const struct attempt *attempt)
{
    const struct job *job = &attempt->job;
    return attempt->decided &&
           (job->call.fate == SLACK_OK ? job->kind->finish_locks : is_given_up(attempt));
}

/* Between half and all of a wait that doubles each time. */
static int backoff_ms(int failures)
{
    int longest = BACKOFF_FIRST_MS;
    for (int i = 1; i < failures && longest < BACKOFF_LONGEST_MS; i++) {
        longest *= 2;
    }
    longest = longest < BACKOFF_LONGEST_MS ? longest : BACKOFF_LONGEST_MS;
    return longest / 2 + (int)(random_int64() % (longest / 2));
}

static struct settlement after_step(struct job *job, enum job_step step)
{
    job->state = (struct lane_state){0};
    json_object_del(job->payload, TEXT_ALONE);
    return (struct settlement){
        .complete = step == JOB_DONE, .rewrite = true, .progressed = true, .wait_ms = job->wait_ms};
}

/* A patient job that waits its turn at a rate limit is not stuck. */
static struct settlement after_pause(const struct attempt *attempt, int wait_ms)
{
    bool patient = is_patient(attempt);
    return (struct settlement){.rewrite = patient, .progressed = patient, .wait_ms = wait_ms};
}

static struct settlement after_success(struct db *db, struct attempt *attempt)
{
    struct job *job = &attempt->job;
    const json_t *reply = job->call.reply;
    if (attempt->plan == PLAN_SEARCH) {
        reply = search_read_page(job, attempt->sought_key);
        if (reply == NULL) {
            job->state.failures = 0;
            return (struct settlement){.rewrite = true};
        }
    }
    return after_step(job,
                      job->kind->finish != NULL ? job->kind->finish(db, job, reply) : JOB_DONE);
}

static void log_trouble(const struct job *job, const char *what)
{
    log_warning("%s %s job of %s/%s: %s: %s", what, job->kind->name, job->lease.lane.team,
                job->lease.lane.channel, job->call.method, job->call.error);
}

static void report_retry(void *job)
{
    log_trouble(job, "will retry a");
}

static void report_detour(void *job)
{
    log_trouble(job, "went past an error in a");
}

static void report_text_alone(void *job)
{
    log_trouble(job, "will send only the text of a");
}

static void report_expired(void *context)
{
    const struct job *job = context;
    log_info("dropped an expired %s job of %s/%s", job->kind->name, job->lease.lane.team,
             job->lease.lane.channel);
}

static void report_abandoned(void *context)
{
    const struct job *job = context;
    log_trouble(job, "gave up a");
    /* Removing the bot is no fault to be alerted to. */
    if (job->call.fate != SLACK_CHANNEL_GONE && job->call.fate != SLACK_TOKEN_DEAD) {
        metrics_count_abandoned(job->kind->name);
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

void attempt_set_back(struct db *db, void *context)
{
    struct attempt *attempt = context;
    struct job *job = &attempt->job;
    int failures = job->state.failures + (job->state.failures < BLAMELESS_FAILURES_MAX);
    job->call.method = "preparing it";
    slack_call_fail(&job->call, SLACK_BUSY, "it failed in Postgres");
    record_error(db, job);
    db_outbox_set_back(db, job->lease.lane, failures, backoff_ms(failures));
    db_on_commit(db, report_retry, job);
}

static struct settlement after_giving_up(struct db *db, struct attempt *attempt)
{
    struct job *job = &attempt->job;
    if (attempt->plan == PLAN_SEARCH && search_recover(job)) {
        return (struct settlement){.rewrite = true};
    }
    if (slack_call_may_pass_as_text(&job->call) && !json_true_at(job->payload, TEXT_ALONE)) {
        json_object_set_new(job->payload, TEXT_ALONE, json_true());
        db_on_commit(db, report_text_alone, job);
        return (struct settlement){.rewrite = true};
    }
    enum job_step step = job->kind->abandon != NULL ? job->kind->abandon(db, job) : JOB_DONE;
    if (attempt->plan == PLAN_SEARCH) {
        search_end(job);
    }
    db_on_commit(db, step == JOB_DONE ? report_abandoned : report_detour, job);
    struct settlement settlement = after_step(job, step);
    settlement.copied = true;
    return settlement;
}

static struct settlement after_setback(struct db *db, struct attempt *attempt)
{
    struct job *job = &attempt->job;
    const struct slack_call *call = &job->call;
    if (job->state.failures == 0) {
        db_on_commit(db, report_retry, job);
    }
    if (call->fate == SLACK_LIMITED) {
        if (call->url == NULL) {
            db_outbox_pause(db, job->lease.lane.team, pause_name(db, job), call->retry_after_ms);
        }
        return after_pause(attempt, wait_out_pause(attempt, call->retry_after_ms));
    }
    /* Failures to connect lengthen the wait, but leave the job most of its tries. */
    if (call->fate != SLACK_UNREACHED || job->state.failures < BLAMELESS_FAILURES_MAX) {
        job->state.failures++;
    }
    int wait_ms = backoff_ms(job->state.failures);
    if (call->fate == SLACK_IN_DOUBT && is_post(job)) {
        job->state.in_doubt = true;
        wait_ms = doubt_wait_ms(job->outbox->config) + backoff_ms(++job->state.doubts) / 4;
    }
    return (struct settlement){.wait_ms = wait_ms};
}

/* Keeps whatever doubt there is, since the job's call may have gone through. */
static struct settlement after_failed_hooks(struct db *db, struct job *job)
{
    job->state.in_doubt = job->state.in_doubt || job->call.sent;
    job->state.failures += job->state.failures < FAILURES_MAX;
    if (job->state.failures >= STORE_FAILURES_MAX && !post_is_kept(job)) {
        slack_call_fail(&job->call, SLACK_REFUSED, "its outcome could not be stored");
        db_on_commit(db, report_abandoned, job);
        return (struct settlement){.complete = true};
    }
    return (struct settlement){.wait_ms = backoff_ms(job->state.failures)};
}

static struct settlement without_a_call(struct db *db, struct attempt *attempt)
{
    struct job *job = &attempt->job;
    switch (attempt->plan) {
    case PLAN_NOTHING:
        return (struct settlement){.complete = true};
    case PLAN_EXPIRED:
        db_on_commit(db, report_expired, job);
        return (struct settlement){.complete = true};
    case PLAN_REST:
        search_take_recent(job);
        return (struct settlement){.rewrite = true, .wait_ms = doubt_wait_ms(job->outbox->config)};
    default:
        return attempt->paused ? after_pause(attempt, attempt->wait_ms)
                               : (struct settlement){.wait_ms = attempt->wait_ms};
    }
}

static struct settlement after_the_call(struct db *db, struct attempt *attempt)
{
    struct job *job = &attempt->job;
    if (attempt->plain) {
        return after_failed_hooks(db, job);
    }
    if (job->call.fate == SLACK_OK) {
        return after_success(db, attempt);
    }
    record_error(db, job);
    return is_given_up(attempt) ? after_giving_up(db, attempt) : after_setback(db, attempt);
}

/* Whether a post in doubt would hold its channel too long, by the end of its next call. */
static bool outstays(const struct attempt *attempt, struct settlement settlement)
{
    const struct job *job = &attempt->job;
    if (settlement.complete || settlement.progressed || job->payload == NULL ||
        strcmp(job->lease.lane.name, LANE_POSTS) != 0 ||
        (attempt->sought_key == NULL && !search_is_needed(job))) {
        return false;
    }
    int64_t held_ms = (job->now - job->sent_at) / (INSTANT_SECOND / 1000);
    return held_ms + settlement.wait_ms + timeout_ms(job->outbox->config) > DOUBT_HOLDS_MS;
}

static void report_set_aside(void *context)
{
    const struct job *job = context;
    log_info("set aside a post in doubt of %s/%s", job->lease.lane.team, job->lease.lane.channel);
}

static struct settlement set_aside(struct db *db, struct attempt *attempt)
{
    struct job *job = &attempt->job;
    search_put_off(job);
    if (attempt->sought_key == NULL) {
        search_mark_recent(job);
    }
    (job->yields ? job_enqueue_yielding
                 : job_enqueue)(db, job->kind, lane_of_channel(job_channel(job), LANE_DOUBTS),
                                json_incref(job->payload), job->queued_at);
    db_on_commit(db, report_set_aside, job);
    return (struct settlement){.complete = true, .copied = true};
}

struct settlement attempt_decide(struct db *db, struct attempt *attempt, int64_t now)
{
    struct job *job = &attempt->job;
    job->now = now;
    attempt->changed = false;
    if (job->kind != NULL && attempt->stored_payload == NULL) {
        return (struct settlement){.complete = true}; /* it was deleted meanwhile */
    }
    /* An earlier try at this transaction may have changed these. */
    if (attempt->settlements++ > 0) {
        json_decref(job->payload);
        job->payload = parse(attempt->stored_payload);
        job->state = attempt->stored_state;
    }
    struct settlement settlement =
        attempt->decided ? after_the_call(db, attempt) : without_a_call(db, attempt);
    return outstays(attempt, settlement) ? set_aside(db, attempt) : settlement;
}

struct db_rows *attempt_store(struct db *db, const struct attempt *attempt,
                              struct settlement settlement)
{
    const struct job *job = &attempt->job;
    bool lives_on = attempt->stored_payload != NULL && (!settlement.complete || settlement.copied);
    struct db_rows *stored =
        lives_on ? db_outbox_request_payload(db, job->lease.lane, job->id) : NULL;
    if (settlement.complete) {
        db_outbox_complete(db, job->lease, job->id);
        return stored;
    }
    if (settlement.rewrite) {
        struct buffer text = {0};
        store_payload(db, job, settlement.progressed ? job->now : job->queued_at, &text);
        buffer_release(&text);
    }
    db_outbox_postpone(db, job->lease, job->state, settlement.wait_ms);
    return stored;
}

void attempt_check(struct db *db, struct attempt *attempt, struct db_rows *stored)
{
    const char *payload = stored != NULL && db_next(stored) ? db_get_text(stored, 0) : NULL;
    if (stored == NULL || db_failed(db) ||
        (payload != NULL && strcmp(payload, attempt->stored_payload) == 0)) {
        return;
    }
    attempt->stored_payload = payload != NULL ? arena_copy_text(&attempt->texts, payload) : NULL;
    attempt->changed = true;
    db_roll_back(db);
}
