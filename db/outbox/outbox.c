/*
 * These tables swing between empty and large faster than statistics follow. So rows are found by
 * LATERAL look-ups and changed by ctid, which leaves the planner no way to scan.
 */
#include "db/outbox/outbox.h"

#define SAME_LANE " team = a.team AND channel = a.channel AND lane = a.lane "
#define LEASED_LANE                                                                                \
    " LATERAL (SELECT ctid FROM lanes WHERE" SAME_LANE "AND lease = a.token OFFSET 0) held "
#define LANE_ARGS(lane) db_text((lane).team), db_text((lane).channel), db_text((lane).name)

void db_outbox_add(struct db *db, struct lane_key lane, int queue, const char *kind,
                   const char *payload, int64_t now)
{
    /* WHERE false still locks an existing lane. Counting `locked` makes that happen first. */
    static const char INSERT[] =
        "WITH a AS (SELECT * FROM unnest($1::text[], $2::text[], $3::text[], $4::int2[],"
        "  $5::text[], $6::text[], $7::int8[])"
        "  WITH ORDINALITY a (team, channel, lane, queue, kind, payload, at, n)),"
        " locked AS (INSERT INTO lanes (team, channel, lane, queue, ready_at)"
        "  SELECT team, channel, lane, min(queue), statement_timestamp() FROM a"
        "  GROUP BY team, channel, lane"
        "  ORDER BY team COLLATE \"C\", channel COLLATE \"C\", lane COLLATE \"C\""
        "  ON CONFLICT (team, channel, lane) DO UPDATE SET queue = lanes.queue WHERE false"
        "  RETURNING 1)"
        " INSERT INTO outbox (team, channel, lane, kind, payload, queued_at)"
        " SELECT team, channel, lane, kind, payload::json, at FROM a"
        " WHERE (SELECT count(*) FROM locked) >= 0 ORDER BY n";
    db_defer(db, DB_LOCKS_LANES, INSERT,
             DB_ARGS(LANE_ARGS(lane), db_int(queue), db_text(kind), db_text(payload), db_int(now)));
    db_signal_work(db, queue);
}

bool db_lane_has_jobs(struct db *db, struct lane_key lane)
{
    static const char SELECT[] =
        "SELECT FROM outbox WHERE team = $1 AND channel = $2 AND lane = $3 LIMIT 1";
    return db_next(db_query(db, SELECT, DB_ARGS(LANE_ARGS(lane))));
}

size_t db_outbox_claim(struct db *db, int queue, int limit, int64_t token, int lease_ms,
                       struct claimed_job **jobs)
{
    /* A lease that ran out means that its holder died, perhaps in mid-call. */
    static const char LEASE[] = "UPDATE lanes SET lease = $3,"
                                " ready_at = statement_timestamp() + $4::int * interval '1 ms',"
                                " in_doubt = in_doubt OR lease IS NOT NULL"
                                " WHERE ctid = ANY (ARRAY (SELECT ctid FROM lanes"
                                "  WHERE queue = $1 AND ready_at <= statement_timestamp()"
                                "  ORDER BY ready_at LIMIT $2 FOR UPDATE SKIP LOCKED))"
                                " RETURNING team, channel, lane, in_doubt, failures, doubts";
    /* Apart from LEASE, whose snapshot can still show a job that was completed meanwhile. */
    static const char FIRST_JOB[] =
        "SELECT n, id, kind, payload, queued_at,"
        " (SELECT json_object_agg(method,"
        "   ceil(date_part('epoch', until - statement_timestamp()) * 1000)::int)"
        "  FROM pauses WHERE team = a.team AND until > statement_timestamp())"
        " FROM unnest($1::text[], $2::text[], $3::text[]) WITH ORDINALITY a (team, channel, lane, "
        "n),"
        " LATERAL (SELECT id, kind, payload, queued_at FROM outbox WHERE" SAME_LANE
        "  ORDER BY id LIMIT 1) o ORDER BY n";
    struct db_rows *lanes =
        db_query(db, LEASE, DB_ARGS(db_int(queue), db_int(limit), db_int(token), db_int(lease_ms)));
    size_t count = db_count(lanes);
    struct claimed_job *claimed = db_new(db, count, sizeof *claimed);
    struct db_rows **firsts = db_new(db, count, sizeof(struct db_rows *));
    for (size_t i = 0; db_next(lanes); i++) {
        claimed[i].lane =
            (struct lane_key){db_get_text(lanes, 0), db_get_text(lanes, 1), db_get_text(lanes, 2)};
        claimed[i].state =
            (struct lane_state){db_get_bool(lanes, 3), db_get_int(lanes, 4), db_get_int(lanes, 5)};
        firsts[i] = db_gather(db, FIRST_JOB, DB_ARGS(LANE_ARGS(claimed[i].lane)));
    }
    for (size_t i = 0; i < count; i++) {
        if (db_next(firsts[i])) {
            claimed[i].id = db_get_int64(firsts[i], 0);
            claimed[i].kind = db_get_text(firsts[i], 1);
            claimed[i].payload = db_get_text(firsts[i], 2);
            claimed[i].queued_at = db_get_int64(firsts[i], 3);
            claimed[i].pauses = db_get_text(firsts[i], 4);
        }
    }
    *jobs = claimed;
    return db_failed(db) ? 0 : count;
}

struct db_rows *db_lease_lock(struct db *db, struct lease lease)
{
    /* In the order in which db_outbox_add() locks. */
    static const char LOCK[] =
        "SELECT n FROM (SELECT * FROM unnest($1::text[], $2::text[], $3::text[], $4::int8[])"
        "  WITH ORDINALITY a (team, channel, lane, token, n)"
        "  ORDER BY team COLLATE \"C\", channel COLLATE \"C\", lane COLLATE \"C\") a,"
        " LATERAL (SELECT FROM lanes WHERE" SAME_LANE "AND lease = a.token FOR UPDATE) held"
        " ORDER BY n";
    return db_gather(db, LOCK, DB_ARGS(LANE_ARGS(lease.lane), db_int(lease.token)));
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
        " VALUES ($1, $2, statement_timestamp() + $3::int * interval '1 ms')"
        " ON CONFLICT (team, method)"
        " DO UPDATE SET until = greatest(pauses.until, excluded.until)";
    db_query(db, UPSERT, DB_ARGS(db_text(team), db_text(method), db_int(wait_ms)));
}

void db_outbox_prune_pauses(struct db *db)
{
    static const char DELETE[] = "DELETE FROM pauses WHERE until < statement_timestamp()";
    db_query(db, DELETE, DB_NO_ARGS);
}

void db_outbox_move(struct db *db, struct channel_key key, const char *new_channel)
{
    /* A call in flight loses its lease this way, so its job is in doubt once the lease is over. */
    static const char *const STEPS[] = {
        ("WITH old AS (DELETE FROM lanes WHERE team = $1 AND channel = $2 RETURNING *)"
         " INSERT INTO lanes (team, channel, lane, queue, ready_at, in_doubt)"
         " SELECT team, $3::text, lane, queue, ready_at, in_doubt OR lease IS NOT NULL"
         " FROM old ON CONFLICT (team, channel, lane) DO UPDATE SET lease = NULL,"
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
        "INSERT INTO held_posts (team, channel, id, payload) VALUES ($1, $2, $3, $4)";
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
