#include "server/outbox/attempt.h"

#include <stdlib.h>

#include "server/base/clock.h"
#include "server/outbox/search.h"
#include "server/outbox/wait.h"
#include "server/slack/guests.h"
#include "server/slack/tokens.h"

enum {
    UNKNOWN_KIND_WAIT_MS = 5000
};

static void fail(struct attempt *attempt, enum slack_ending ending, const char *error)
{
    slack_call_fail(&attempt->job.call, ending, error);
    attempt->decided = true;
}

static void take_token(struct attempt *attempt, struct db_rows *installation)
{
    struct job *job = &attempt->job;
    enum token_state state =
        tokens_read(job->outbox->config, installation, job->lease.lane.team, &job->call.token);
    if (state == TOKEN_NONE) {
        fail(attempt, SLACK_TOKEN_DEAD, "the workspace has no token");
    } else if (state == TOKEN_LOCKED) {
        attempt->plan = PLAN_WAIT;
        attempt->wait_ms = wait_timeout_ms(job->outbox->config);
    }
}

static void plan_call(struct db *db, struct attempt *attempt, const struct claimed_job *claimed,
                      struct db_rows *installation)
{
    struct job *job = &attempt->job;
    attempt->plan = PLAN_CALL;
    if (job->skips_call) {
        job->call.ending = SLACK_OK;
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
    if (job_is_post(job) && search_is_needed(job)) {
        attempt->plan = PLAN_SEARCH;
        attempt->sought_key = search_prepare(job, &attempt->texts);
        attempt->stored_state.in_doubt = job->state.in_doubt = true;
    } else if (json_true_at(job->payload, ATTEMPT_TEXT_ALONE)) {
        slack_call_keep_text_alone(&job->call);
    }
    json_t *pauses = json_loads(claimed->pauses, 0, NULL);
    int pause_ms = (int)json_int_at(pauses, wait_pause_name(db, job));
    json_decref(pauses);
    if (pause_ms > 0) {
        attempt->plan = PLAN_WAIT;
        attempt->wait_ms = wait_out_pause(attempt, pause_ms);
        attempt->paused = true;
    } else {
        take_token(attempt, installation);
    }
}

struct attempt *attempt_new(const struct outbox *outbox, const struct claimed_job *claimed,
                            struct claim_terms terms, int64_t leased_ms)
{
    struct attempt *attempt = memory_new(1, sizeof *attempt);
    struct lane_key lane = {arena_copy_text(&attempt->texts, claimed->lane.team),
                            arena_copy_text(&attempt->texts, claimed->lane.channel),
                            arena_copy_text(&attempt->texts, claimed->lane.name)};
    attempt->job = (struct job){
        .outbox = outbox,
        .kind = claimed->job.kind != NULL ? job_kind_named(outbox, claimed->job.kind) : NULL,
        .lease = {lane, terms.token},
        .id = claimed->job.id,
        .queued_at = claimed->job.queued_at,
        .sent_at = claimed->sent_at != 0 ? claimed->sent_at : claimed->job.queued_at,
        .yields = claimed->job.yields,
        .claimed_at = terms.now,
        .now = terms.now,
        .state = claimed->state,
    };
    attempt->lease_ends_ms = leased_ms + terms.lease_ms;
    attempt->stored_state = claimed->state;
    attempt->plan = claimed->job.kind != NULL ? PLAN_WAIT : PLAN_NOTHING;
    return attempt;
}

static void absorb_followers(struct db *db, struct attempt *attempt,
                             const struct claimed_job *claimed)
{
    struct job *job = &attempt->job;
    bool grew = false;
    for (size_t i = 0; job->kind->absorb != NULL && i < claimed->follower_count; i++) {
        json_t *other = json_loads(claimed->followers[i].payload, 0, NULL);
        if (job->kind->absorb(job, other)) {
            db_outbox_absorb(db, job->lease.lane, claimed->followers[i].id);
            grew = true;
        }
        json_decref(other);
    }
    if (grew) {
        attempt->stored_payload = json_keep(&attempt->texts, job->payload);
        db_outbox_rewrite(db, job->lease.lane, job->id, attempt->stored_payload, job->queued_at);
    }
}

void attempt_plan(struct db *db, struct attempt *attempt, const struct claimed_job *claimed,
                  struct db_rows *installation)
{
    struct arena *texts = &attempt->texts;
    struct job *job = &attempt->job;
    if (job->kind == NULL) {
        attempt->wait_ms = UNKNOWN_KIND_WAIT_MS; /* in a rolling upgrade, a newer replica's */
        return;
    }
    attempt->stored_payload = arena_copy_text(texts, claimed->job.payload);
    job->payload = json_loads(claimed->job.payload, 0, NULL);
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
        job->call.args = guests_named(db, job->lease.lane.team, job->call.args);
        plan_call(db, attempt, claimed, installation);
    }
}

bool attempt_ready_call(struct attempt *attempt)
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
    const struct config *config = job->outbox->config;
    int timeout = wait_timeout_ms(config);
    int64_t left = attempt->lease_ends_ms - wait_doubt_ms(config) - clock_steady_ms();
    if (left < timeout / 2) {
        attempt->plan = PLAN_WAIT;
        return false;
    }
    job->call.timeout_ms = left < timeout ? (int)left : timeout;
    return true;
}

void attempt_end_call(struct attempt *attempt)
{
    struct job *job = &attempt->job;
    slack_call_conclude(&job->call);
    attempt->in_call = false;
    attempt->decided = true;
    if (job->call.ending == SLACK_OK && job->kind->digest != NULL) {
        job->digested = job->kind->digest(job);
    }
}

void attempt_push(struct attempt **list, struct attempt *attempt)
{
    attempt->next = *list;
    *list = attempt;
}

struct attempt *attempt_pop(struct attempt **list)
{
    struct attempt *attempt = *list;
    *list = attempt->next;
    attempt->next = NULL;
    return attempt;
}

void attempt_free_all(struct attempt **list)
{
    while (*list != NULL) {
        struct attempt *attempt = attempt_pop(list);
        if (attempt->job.digested != NULL) {
            attempt->job.kind->release_digested(attempt->job.digested);
        }
        slack_call_release(&attempt->job.call);
        json_decref(attempt->job.payload);
        arena_release(&attempt->texts);
        free(attempt);
    }
}
