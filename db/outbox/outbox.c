/*
 * These tables swing between empty and large faster than statistics follow. So rows are found by
 * LATERAL look-ups and changed by ctid, which leaves the planner no way to scan.
 */
#include "db/outbox/outbox.h"

#define SAME_LANE " team = a.team AND channel = a.channel AND lane = a.lane "
#define LEASED_LANE                                                                                \
    " LATERAL (SELECT ctid FROM lanes WHERE" SAME_LANE "AND lease = a.token OFFSET 0) held "
#define LANE_ARGS(lane) db_text((lane).team), db_text((lane).channel), db_text((lane).name)

#define JOB_COLUMNS " id, kind, payload, queued_at, yields "

/* Makes the lane if need be, on the terms of its first call, which has a row if it got a lease. */
static struct db_rows *lock_lane(struct db *db, struct lane_key lane, int queue,
                                 struct lease_offer offer)
{
    /* WHERE false still locks an existing lane. */
    static const char UPSERT[] =
        "WITH made AS (INSERT INTO lanes (team, channel, lane, queue, lease, ready_at)"
        "  SELECT DISTINCT ON (1, 2, 3) team COLLATE \"C\", channel COLLATE \"C\","
        "   lane COLLATE \"C\", queue, taken.token,"
        "   statement_timestamp() + coalesce(taken.ms, 0) * interval '1 ms'"
        "  FROM unnest($1::text[], $2::text[], $3::text[], $4::int2[], $5::int8[], $6::int[])"
        "   WITH ORDINALITY a (team, channel, lane, queue, token, ms, n)"
        "  LEFT JOIN LATERAL (SELECT token, ms WHERE token IS NOT NULL AND NOT EXISTS"
        "   (SELECT FROM pauses WHERE team = a.team AND until > statement_timestamp() OFFSET 0))"
        "   taken ON true"
        "  ORDER BY 1, 2, 3, n"
        "  ON CONFLICT (team, channel, lane) DO UPDATE SET queue = lanes.queue WHERE false"
        "  RETURNING lease)"
        " SELECT array_position($5, lease) FROM made WHERE lease IS NOT NULL ORDER BY 1";
    return db_defer(db, DB_LOCKS_LANES, UPSERT,
                    DB_ARGS(LANE_ARGS(lane), db_int(queue), db_int_or_null(offer.token, 0),
                            db_int(offer.lease_ms)));
}

void db_lane_await(struct db *db, struct lane_key lane)
{
    lock_lane(db, lane, 0, (struct lease_offer){0});
}

struct added_job db_outbox_add(struct db *db, struct lane_key lane, int queue,
                               struct stored_job job, struct lease_offer offer)
{
    static const char INSERT[] =
        "WITH added AS (INSERT INTO outbox (team, channel, lane, kind, payload, queued_at, yields)"
        "  SELECT * FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::json[],"
        "   $6::int8[], $7::bool[]) RETURNING id)"
        " SELECT row_number() OVER (), id FROM added";
    db_signal_work(db, queue);
    return (struct added_job){
        .lease = lock_lane(db, lane, queue, offer),
        .id = db_defer(db, DB_LOCKS_JOBS, INSERT,
                       DB_ARGS(LANE_ARGS(lane), db_text(job.kind), db_text(job.payload),
                               db_int(job.queued_at), db_bool(job.yields))),
    };
}

int64_t db_outbox_leased_id(struct added_job added)
{
    bool leased = !db_failed(db_of(added.id)) && db_next(added.lease) && db_next(added.id);
    return leased ? db_get_int64(added.id, 0) : 0;
}

bool db_lane_has_jobs(struct db *db, struct lane_key lane)
{
    static const char SELECT[] =
        "SELECT FROM outbox WHERE team = $1 AND channel = $2 AND lane = $3 LIMIT 1";
    return db_next(db_query(db, SELECT, DB_ARGS(LANE_ARGS(lane))));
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
        "  RETURNING team, channel, lane, in_doubt, failures, doubts, sent_at)"
        " SELECT * FROM leased UNION ALL (SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL"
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
        "  WITH ORDINALITY a (team, channel, lane, overtake_by, gather_by, n),"
        " LATERAL (SELECT" JOB_COLUMNS "FROM outbox WHERE" SAME_LANE "ORDER BY id LIMIT 1) first,"
        " LATERAL (SELECT first.*"
        "  UNION ALL (SELECT" JOB_COLUMNS "FROM outbox WHERE" SAME_LANE "AND NOT yields"
        "   AND first.yields AND first.queued_at <= overtake_by ORDER BY id LIMIT 1)"
        "  UNION ALL SELECT * FROM (SELECT" JOB_COLUMNS "FROM outbox WHERE" SAME_LANE
        "   AND id > first.id AND first.yields AND first.queued_at <= gather_by"
        "   ORDER BY id LIMIT 50) next WHERE yields AND queued_at <= gather_by) o"
        " ORDER BY n, o.id";
    struct lane_state state = claimed->state;
    bool untried = !state.in_doubt && state.doubts == 0 && state.failures == 0;
    return db_gather(db, SELECT,
                     DB_ARGS(LANE_ARGS(claimed->lane),
                             db_int(state.in_doubt ? 0 : terms.overtake_by),
                             db_int(untried ? terms.gather_by : 0)));
}

static void overtake(struct db *db, struct claimed_job *claimed, struct stored_job job)
{
    static const char UPDATE[] =
        "UPDATE outbox SET id = -id WHERE team = $1 AND channel = $2 AND lane = $3 AND id = $4";
    db_query(db, UPDATE, DB_ARGS(LANE_ARGS(claimed->lane), db_int(job.id)));
    claimed->job = job;
    claimed->job.id = -job.id;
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
            claimed->pauses = db_get_text(rows, 5);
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
            .state = {db_get_bool(lanes, 3), db_get_int(lanes, 4), db_get_int(lanes, 5)},
            .sent_at = db_get_int64(lanes, 6),
        };
        jobs[count] = request_jobs(db, &claimed[count], terms);
    }
    for (size_t i = 0; i < count; i++) {
        read_jobs(db, jobs[i], &claimed[i]);
    }
    return (struct claim_result){claimed, db_failed(db) ? 0 : count, db_count(lanes) == 0};
}

void db_outbox_absorb(struct db *db, struct lane_key lane, int64_t id)
{
    static const char DELETE[] =
        "DELETE FROM outbox WHERE ctid = ANY (ARRAY ("
        " SELECT (SELECT ctid FROM outbox WHERE" SAME_LANE "AND id = a.job)"
        " FROM unnest($1::text[], $2::text[], $3::text[], $4::int8[]) a (team, channel, lane, "
        "job)))";
    db_gather(db, DELETE, DB_ARGS(LANE_ARGS(lane), db_int(id)));
}

void db_outbox_set_back(struct db *db, struct lane_key lane, int failures, int wait_ms)
{
    static const char UPDATE[] =
        "UPDATE lanes SET failures = $4, ready_at = statement_timestamp() + $5::int * interval '1 "
        "ms'"
        " WHERE team = $1 AND channel = $2 AND lane = $3 AND ready_at <= statement_timestamp()";
    db_run_deferred(db);
    db_query(db, UPDATE, DB_ARGS(LANE_ARGS(lane), db_int(failures), db_int(wait_ms)));
}

struct db_rows **db_leases_lock(struct db *db, const struct lease *leases, size_t count)
{
    /* In the order of lock_lane(). */
    static const char LOCK[] =
        "SELECT n FROM (SELECT * FROM unnest($1::text[], $2::text[], $3::text[], $4::int8[])"
        "  WITH ORDINALITY a (team, channel, lane, token, n)"
        "  ORDER BY team COLLATE \"C\", channel COLLATE \"C\", lane COLLATE \"C\") a,"
        " LATERAL (SELECT FROM lanes WHERE" SAME_LANE "AND lease = a.token FOR UPDATE) held"
        " ORDER BY n";
    /* Lanes that are getting jobs and lanes that are leased are locked in the same pass. */
    for (size_t i = 0; i < count && db_has_deferred(db, DB_LOCKS_LANES); i++) {
        db_lane_await(db, leases[i].lane);
    }
    db_run_deferred(db);
    struct db_rows **held = db_new(db, count, sizeof(struct db_rows *));
    for (size_t i = 0; i < count; i++) {
        held[i] = db_gather(db, LOCK, DB_ARGS(LANE_ARGS(leases[i].lane), db_int(leases[i].token)));
    }
    return held;
}

struct db_rows *db_outbox_request_payload(struct db *db, struct lane_key lane, int64_t id)
{
    static const char SELECT[] =
        "SELECT n, payload FROM unnest($1::text[], $2::text[], $3::text[], $4::int8[])"
        "  WITH ORDINALITY a (team, channel, lane, job, n),"
        " LATERAL (SELECT payload FROM outbox WHERE" SAME_LANE "AND id = a.job OFFSET 0) o"
        " ORDER BY n";
    return db_gather(db, SELECT, DB_ARGS(LANE_ARGS(lane), db_int(id)));
}

void db_outbox_complete(struct db *db, struct lease lease, int64_t id)
{
    static const char COMPLETE[] =
        "WITH done AS MATERIALIZED (SELECT held.ctid AS lane_row,"
        "  (SELECT ctid FROM outbox WHERE" SAME_LANE "AND id = a.job) AS job_row,"
        "  EXISTS (SELECT FROM outbox WHERE" SAME_LANE "AND id > a.job OFFSET 0) AS more"
        "  FROM unnest($1::text[], $2::text[], $3::text[], $4::int8[], $5::int8[])"
        "   a (team, channel, lane, token, job)," LEASED_LANE "),"
        " jobs AS (DELETE FROM outbox WHERE ctid = ANY (ARRAY (SELECT job_row FROM done))),"
        " emptied AS (DELETE FROM lanes"
        "  WHERE ctid = ANY (ARRAY (SELECT lane_row FROM done WHERE NOT more)))"
        " UPDATE lanes SET lease = NULL, ready_at = statement_timestamp(), in_doubt = false,"
        "  failures = 0, doubts = 0"
        " WHERE ctid = ANY (ARRAY (SELECT lane_row FROM done WHERE more))";
    db_gather(db, COMPLETE, DB_ARGS(LANE_ARGS(lease.lane), db_int(lease.token), db_int(id)));
}

void db_outbox_postpone(struct db *db, struct lease lease, struct lane_state state, int wait_ms)
{
    static const char POSTPONE[] =
        "UPDATE lanes SET lease = NULL, ready_at = statement_timestamp() + wait * interval '1 ms',"
        " in_doubt = a.in_doubt, failures = a.failures, doubts = a.doubts"
        " FROM unnest($1::text[], $2::text[], $3::text[], $4::int8[], $5::int[], $6::bool[],"
        "  $7::int2[], $8::int2[]) a (team, channel, lane, token, wait, in_doubt, failures, "
        "doubts)," LEASED_LANE "WHERE lanes.ctid = held.ctid";
    db_gather(db, POSTPONE,
              DB_ARGS(LANE_ARGS(lease.lane), db_int(lease.token), db_int(wait_ms),
                      db_bool(state.in_doubt), db_int(state.failures), db_int(state.doubts)));
}

void db_outbox_rewrite(struct db *db, struct lease lease, int64_t id, const char *payload,
                       int64_t now)
{
    static const char UPDATE[] =
        "UPDATE outbox SET payload = $6, queued_at = $7"
        " WHERE team = $1 AND channel = $2 AND lane = $3 AND id = $5 AND EXISTS"
        " (SELECT FROM lanes WHERE team = $1 AND channel = $2 AND lane = $3 AND lease = $4)";
    db_query(db, UPDATE,
             DB_ARGS(LANE_ARGS(lease.lane), db_int(lease.token), db_int(id), db_text(payload),
                     db_int(now)));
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
        "DELETE FROM pauses WHERE ctid = ANY (ARRAY (SELECT ctid FROM pauses"
        " WHERE until < statement_timestamp() FOR UPDATE SKIP LOCKED))";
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
        ("UPDATE outbox SET channel = $3 WHERE team = $1 AND channel = $2"),
    };
    for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++) {
        db_query(db, STEPS[i],
                 DB_ARGS(db_text(key.team), db_text(key.channel), db_text(new_channel)));
    }
}

void db_post_hold(struct db *db, struct channel_key key, int64_t id, const char *payload)
{
    static const char INSERT[] =
        "INSERT INTO held_posts (team, channel, id, payload) VALUES ($1, $2, abs($3::int8), $4)";
    db_query(db, INSERT,
             DB_ARGS(db_text(key.team), db_text(key.channel), db_int(id), db_text(payload)));
}

struct db_rows *db_posts_release(struct db *db, struct channel_key key)
{
    static const char DELETE[] =
        "WITH released AS (DELETE FROM held_posts WHERE team = $1 AND channel = $2"
        "  RETURNING id, payload) SELECT payload FROM released ORDER BY id";
    return db_query(db, DELETE, DB_ARGS(db_text(key.team), db_text(key.channel)));
}
