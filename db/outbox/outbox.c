/*
 * Two statements change many rows at once, and find them by ctid. These tables swing between empty
 * and large faster than statistics follow, and a join on the key that was planned on an empty table
 * reads all of it: for 20 rows of 20,000, EXPLAIN shows over 4,000 buffers against 100 to 220.
 */
#include "db/outbox/outbox.h"

#define THE_LANE " team = $1 AND channel = $2 AND lane = $3 "
#define SAME_LANE " team = a.team AND channel = a.channel AND lane = a.lane "

#define JOB_COLUMNS " id, kind, payload, queued_at, yields "

static void make_or_lock_lane(struct db *db, struct lane_key lane, int queue)
{
    /* WHERE false still locks an existing lane. */
    static const char UPSERT[] =
        "INSERT INTO lanes (team, channel, lane, queue, ready_at)"
        " SELECT DISTINCT ON (1, 2, 3) team COLLATE \"C\", channel COLLATE \"C\","
        "  lane COLLATE \"C\", queue, statement_timestamp()"
        " FROM unnest($1::text[], $2::text[], $3::text[], $4::int2[])"
        "  a (team, channel, lane, queue) ORDER BY 1, 2, 3"
        " ON CONFLICT (team, channel, lane) DO UPDATE SET queue = lanes.queue WHERE false";
    db_defer(db, DB_LOCKS_LANES, UPSERT, DB_ARGS(LANE_ARGS(lane), db_int(queue)));
}

void db_outbox_add(struct db *db, struct lane_key lane, int queue, struct stored_job job)
{
    static const char INSERT[] =
        "INSERT INTO outbox (team, channel, lane, kind, payload, queued_at, yields)"
        " SELECT * FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::json[],"
        "  $6::int8[], $7::bool[])";
    db_signal_work(db, queue);
    make_or_lock_lane(db, lane, queue);
    db_defer(db, DB_LOCKS_JOBS, INSERT,
             DB_ARGS(LANE_ARGS(lane), db_text(job.kind), db_text(job.payload),
                     db_int(job.queued_at), db_bool(job.yields)));
}

bool db_lane_has_other_jobs(struct db *db, struct lane_key lane, int64_t id)
{
    static const char SELECT[] = "SELECT FROM outbox WHERE" THE_LANE "AND id <> $4 LIMIT 1";
    return db_next(db_query(db, SELECT, DB_ARGS(LANE_ARGS(lane), db_int(id))));
}

bool db_lane_has_jobs(struct db *db, struct lane_key lane)
{
    return db_lane_has_other_jobs(db, lane, 0);
}

static struct db_rows *lease_lanes(struct db *db, struct claim_terms terms)
{
    /*
     * A lease that ran out means that its holder died, perhaps in mid-call. With nothing to lease,
     * a row of NULLs says that the queue has work all the same.
     */
    static const char LEASE[] =
        "WITH leased AS (UPDATE lanes SET lease = $3,"
        "  ready_at = statement_timestamp() + $4::int * interval '1 ms',"
        "  in_doubt = in_doubt OR lease IS NOT NULL,"
        "  sent_at = CASE WHEN in_doubt OR lease IS NOT NULL OR doubts > 0"
        "   THEN sent_at ELSE $5::int8 END"
        "  WHERE ctid = ANY (ARRAY (SELECT ctid FROM lanes"
        "   WHERE queue = $1 AND ready_at <= statement_timestamp()"
        "   ORDER BY ready_at LIMIT $2 FOR UPDATE SKIP LOCKED))"
        "  RETURNING team, channel, lane, in_doubt, failures, doubts, store_failures, sent_at)"
        " SELECT * FROM leased UNION ALL (SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL"
        "  FROM lanes WHERE queue = $1 AND NOT EXISTS (SELECT FROM leased)"
        "  ORDER BY ready_at DESC LIMIT 1)";
    return db_query(db, LEASE,
                    DB_ARGS(db_int(terms.queue), db_int(terms.limit), db_int(terms.token),
                            db_int(terms.lease_ms), db_int(terms.now)));
}

/*
 * The first job, the one that may overtake it, and its followers. Apart from the lease, whose
 * snapshot can still show a job that was completed meanwhile. A job in doubt stays first and whole.
 */
static struct db_rows *request_jobs(struct db *db, const struct claimed_job *claimed,
                                    struct claim_terms terms)
{
    static const char SELECT[] =
        "SELECT n, o.*, CASE WHEN o.id = first.id THEN (SELECT json_object_agg(method,"
        "   ceil(date_part('epoch', until - statement_timestamp()) * 1000)::int)"
        "  FROM pauses WHERE team = a.team AND until > statement_timestamp()) END"
        " FROM unnest($1::text[], $2::text[], $3::text[], $4::int8[], $5::int8[])"
        "  WITH ORDINALITY a (team, channel, lane, overtake_by, merge_by, n),"
        " LATERAL (SELECT" JOB_COLUMNS "FROM outbox WHERE" SAME_LANE "ORDER BY id LIMIT 1) first,"
        " LATERAL (SELECT first.*"
        "  UNION ALL (SELECT" JOB_COLUMNS "FROM outbox WHERE" SAME_LANE "AND NOT yields"
        "   AND first.yields AND first.queued_at <= overtake_by ORDER BY id LIMIT 1)"
        "  UNION ALL SELECT * FROM (SELECT" JOB_COLUMNS "FROM outbox WHERE" SAME_LANE
        "   AND id > first.id AND first.yields AND first.queued_at <= merge_by"
        "   ORDER BY id LIMIT 50) next WHERE yields AND queued_at <= merge_by) o"
        " ORDER BY n, o.id";
    struct lane_state state = claimed->state;
    bool untried = !state.in_doubt && state.doubts == 0 && state.failures == 0;
    return db_gather(db, SELECT,
                     DB_ARGS(LANE_ARGS(claimed->lane),
                             db_int(state.in_doubt ? 0 : terms.overtake_by),
                             db_int(untried ? terms.merge_by : 0)));
}

/* A lane's state is about its first job, so the others are queued again, in order, behind this. */
static void overtake(struct db *db, struct claimed_job *claimed, struct stored_job job)
{
    static const char REQUEUE[] =
        "WITH others AS (DELETE FROM outbox WHERE" THE_LANE "AND id <> $4 RETURNING *)"
        " INSERT INTO outbox (team, channel, lane, kind, payload, queued_at, yields)"
        " SELECT team, channel, lane, kind, payload, queued_at, yields FROM others ORDER BY id";
    db_query(db, REQUEUE, DB_ARGS(LANE_ARGS(claimed->lane), db_int(job.id)));
    claimed->job = job;
    claimed->state = (struct lane_state){0};
    claimed->follower_count = 0;
}

static void read_jobs(struct db *db, struct db_rows *rows, struct claimed_job *claimed)
{
    claimed->followers = db_new(db, db_count(rows), sizeof *claimed->followers);
    while (db_next(rows)) {
        struct stored_job job = {db_get_int64(rows, 0), db_get_text(rows, 1), db_get_text(rows, 2),
                                 db_get_int64(rows, 3), db_get_bool(rows, 4)};
        if (claimed->job.kind == NULL) {
            claimed->job = job;
            claimed->pauses = db_is_null(rows, 5) ? "{}" : db_get_text(rows, 5);
        } else if (job.yields) {
            claimed->followers[claimed->follower_count++] = job;
        } else {
            overtake(db, claimed, job);
            return;
        }
    }
}

struct claim_result db_outbox_claim(struct db *db, struct claim_terms terms)
{
    struct db_rows *lanes = lease_lanes(db, terms);
    struct claimed_job *claimed = db_new(db, db_count(lanes), sizeof *claimed);
    struct db_rows **jobs = db_new(db, db_count(lanes), sizeof(struct db_rows *));
    size_t count = 0;
    for (; db_next(lanes) && !db_is_null(lanes, 0); count++) {
        claimed[count] = (struct claimed_job){
            .lane = {db_get_text(lanes, 0), db_get_text(lanes, 1), db_get_text(lanes, 2)},
            .state = {db_get_bool(lanes, 3), db_get_int(lanes, 4), db_get_int(lanes, 5),
                      db_get_int(lanes, 6)},
            .sent_at = db_get_int64(lanes, 7),
        };
        jobs[count] = request_jobs(db, &claimed[count], terms);
    }
    for (size_t i = 0; i < count; i++) {
        read_jobs(db, jobs[i], &claimed[i]);
    }
    db_wait(db); /* so that an overtaking that fails counts against the claim */
    return (struct claim_result){claimed, count, db_count(lanes) == 0};
}

void db_outbox_absorb(struct db *db, struct lane_key lane, int64_t id)
{
    db_query(db, "DELETE FROM outbox WHERE" THE_LANE "AND id = $4",
             DB_ARGS(LANE_ARGS(lane), db_int(id)));
}

bool db_lease_pin(struct db *db, struct lease lease)
{
    /* A claim skips a row with this lock, and adding a job does not wait for it. */
    static const char SELECT[] = "SELECT FROM lanes WHERE" THE_LANE "AND lease = $4 FOR KEY SHARE";
    return db_next(db_query(db, SELECT, DB_ARGS(LANE_ARGS(lease.lane), db_int(lease.token))));
}

void db_lane_lock(struct db *db, struct lane_key lane)
{
    /* In one pass with the lanes that are getting jobs. One that is made anew has no lease. */
    make_or_lock_lane(db, lane, 0);
}

struct db_rows *db_lease_check(struct db *db, struct lease lease, int64_t id)
{
    static const char SELECT[] =
        "SELECT n, (SELECT payload FROM outbox WHERE" SAME_LANE "AND id = a.job)"
        " FROM unnest($1::text[], $2::text[], $3::text[], $4::int8[], $5::int8[])"
        "  WITH ORDINALITY a (team, channel, lane, token, job, n)"
        " WHERE token = (SELECT lease FROM lanes WHERE" SAME_LANE ") ORDER BY n";
    db_run_deferred(db);
    return db_gather(db, SELECT,
                     DB_ARGS(LANE_ARGS(lease.lane), db_int(lease.token), db_int_or_null(id, 0)));
}

void db_outbox_complete(struct db *db, struct lane_key lane, int64_t id)
{
    static const char COMPLETE[] =
        "WITH done AS MATERIALIZED (SELECT (SELECT ctid FROM lanes WHERE" SAME_LANE ") AS lane_row,"
        "  (SELECT ctid FROM outbox WHERE" SAME_LANE "AND id = a.job) AS job_row,"
        "  EXISTS (SELECT FROM outbox WHERE" SAME_LANE "AND id > a.job) AS more"
        "  FROM unnest($1::text[], $2::text[], $3::text[], $4::int8[])"
        "   a (team, channel, lane, job)),"
        " jobs AS (DELETE FROM outbox WHERE ctid = ANY (ARRAY (SELECT job_row FROM done))),"
        " emptied AS (DELETE FROM lanes"
        "  WHERE ctid = ANY (ARRAY (SELECT lane_row FROM done WHERE NOT more)))"
        " UPDATE lanes SET lease = NULL, ready_at = statement_timestamp(), in_doubt = false,"
        "  failures = 0, doubts = 0, store_failures = 0"
        " WHERE ctid = ANY (ARRAY (SELECT lane_row FROM done WHERE more))";
    db_gather(db, COMPLETE, DB_ARGS(LANE_ARGS(lane), db_int(id)));
}

void db_outbox_postpone(struct db *db, struct lane_key lane, struct lane_state state, int wait_ms)
{
    static const char UPDATE[] =
        "UPDATE lanes SET ready_at = statement_timestamp() + $4::int * interval '1 ms',"
        " lease = NULL, in_doubt = $5, failures = $6, doubts = $7, store_failures = $8"
        " WHERE" THE_LANE;
    db_query(db, UPDATE,
             DB_ARGS(LANE_ARGS(lane), db_int(wait_ms), db_bool(state.in_doubt),
                     db_int(state.failures), db_int(state.doubts), db_int(state.store_failures)));
}

void db_outbox_rewrite(struct db *db, struct lane_key lane, int64_t id, const char *payload,
                       int64_t queued_at)
{
    db_query(db, "UPDATE outbox SET payload = $5, queued_at = $6 WHERE" THE_LANE "AND id = $4",
             DB_ARGS(LANE_ARGS(lane), db_int(id), db_text(payload), db_int(queued_at)));
}

void db_outbox_put_off(struct db *db, struct lane_key lane, int failures, int wait_ms)
{
    static const char UPDATE[] =
        "UPDATE lanes SET ready_at = statement_timestamp() + $4::int * interval '1 ms',"
        " failures = $5 WHERE" THE_LANE "AND ready_at <= statement_timestamp()";
    db_run_deferred(db);
    db_query(db, UPDATE, DB_ARGS(LANE_ARGS(lane), db_int(wait_ms), db_int(failures)));
}

void db_outbox_pause(struct db *db, const char *team, const char *method, int wait_ms)
{
    static const char UPSERT[] =
        "INSERT INTO pauses (team, method, until)"
        " SELECT team, method, statement_timestamp() + max(wait) * interval '1 ms'"
        " FROM unnest($1::text[], $2::text[], $3::int[]) a (team, method, wait)"
        " GROUP BY team, method ORDER BY team, method"
        " ON CONFLICT (team, method)"
        " DO UPDATE SET until = greatest(pauses.until, excluded.until)";
    db_defer(db, DB_LOCKS_PAUSES, UPSERT, DB_ARGS(db_text(team), db_text(method), db_int(wait_ms)));
}

void db_outbox_prune_pauses(struct db *db)
{
    static const char DELETE[] =
        "DELETE FROM pauses WHERE (team, method) IN (SELECT team, method FROM pauses"
        " WHERE until < statement_timestamp() FOR UPDATE SKIP LOCKED)";
    db_query(db, DELETE, DB_NO_ARGS);
}

void db_outbox_move(struct db *db, struct channel_key key, const char *new_channel)
{
    /* A call in flight loses its lease this way, so its job is in doubt once the lease is over. */
    static const char *const STEPS[] = {
        ("WITH old AS (DELETE FROM lanes WHERE team = $1 AND channel = $2 RETURNING *)"
         " INSERT INTO lanes (team, channel, lane, queue, ready_at, in_doubt)"
         " SELECT team, $3::text, lane, queue, ready_at, in_doubt OR lease IS NOT NULL"
         " FROM old ON CONFLICT (team, channel, lane) DO UPDATE SET lease = NULL, sent_at = NULL,"
         "  ready_at = greatest(lanes.ready_at, excluded.ready_at),"
         "  in_doubt = lanes.in_doubt OR lanes.lease IS NOT NULL OR excluded.in_doubt"),
        ("UPDATE outbox SET channel = $3 WHERE team = $1 AND channel = $2"), NULL};
    db_query_each(db, STEPS, DB_ARGS(DB_KEY(key), db_text(new_channel)));
}

void db_post_hold(struct db *db, struct channel_key key, int64_t id, const char *payload)
{
    /* 0.2.0 negated the id of a job that had overtaken others. */
    static const char INSERT[] =
        "INSERT INTO held_posts (team, channel, id, payload) VALUES ($1, $2, abs($3::int8), $4)";
    db_query(db, INSERT, DB_ARGS(DB_KEY(key), db_int(id), db_text(payload)));
}

struct db_rows *db_posts_release(struct db *db, struct channel_key key)
{
    static const char DELETE[] =
        "WITH released AS (DELETE FROM held_posts WHERE team = $1 AND channel = $2"
        "  RETURNING id, payload) SELECT payload FROM released ORDER BY id";
    return db_query(db, DELETE, DB_ARGS(DB_KEY(key)));
}
