/* The one transaction runner. */
#include <stdlib.h>

#include "db/engine/pool.h"
#include "db/engine/session.h"

enum {
    ATTEMPTS_MAX = 5,
    /* Silence for this long means a hung server and not just a tight deadline. */
    HUNG_MS = 1000,
    ROLLBACK_MS = 200,
};

struct final_action {
    void (*action)(void *context);
    void *context;
    struct final_action *next;
};

static const char BEGIN[] = "BEGIN ISOLATION LEVEL READ COMMITTED";
static const char BEGIN_SNAPSHOT[] = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
static const char COMMIT[] = "COMMIT";
static const char ROLLBACK[] = "ROLLBACK";

/*
 * Local to the transaction, so it also holds behind a pooler. The idle limit frees the locks of a
 * replica that froze. Every statement is written for an index: without the planner settings a plan
 * made while a table was small would go on scanning it as it grows.
 */
static const char CONFIGURE[] =
    "SELECT set_config('statement_timeout', $1, true),"
    " set_config('idle_in_transaction_session_timeout', $2, true),"
    " set_config('plan_cache_mode', 'force_generic_plan', true),"
    " set_config('enable_seqscan', 'off', true), set_config('enable_hashjoin', 'off', true),"
    " set_config('enable_mergejoin', 'off', true), set_config('jit', 'off', true)";

bool db_failed(const struct db *db)
{
    return db->outcome != EXCHANGE_OK || db->rolling_back;
}

void db_limit_lock_waits(struct db *db, int milliseconds)
{
    static const char LIMIT[] = "SELECT set_config('lock_timeout', $1, true)";
    db->limits_lock_waits = true;
    db_query(db, LIMIT, DB_ARGS(db_int(milliseconds)));
}

void db_limit_statements(struct db *db, int milliseconds)
{
    static const char LIMIT[] = "SELECT set_config('statement_timeout', $1, true)";
    db->limits_statements = true;
    db_query(db, LIMIT, DB_ARGS(db_int(milliseconds)));
}

void db_savepoint(struct db *db)
{
    db_query(db, "SAVEPOINT trial", DB_NO_ARGS);
}

void db_roll_back_to_savepoint(struct db *db)
{
    db_query(db, "ROLLBACK TO trial", DB_NO_ARGS);
}

struct db *db_stage_open(struct db *db)
{
    db_wait(db);
    struct db *stage = memory_new(1, sizeof *stage);
    stage->connection = db->connection;
    stage->deadline_ms = db->deadline_ms;
    stage->outcome = db->outcome;
    stage->rolling_back = db->rolling_back;
    return stage;
}

void db_stage_close(struct db *db, struct db *stage)
{
    db_run_deferred(stage);
    db_wait(stage);
    db->outcome = stage->outcome;
    db->rolling_back = stage->rolling_back;
    buffer_add(&db->error, buffer_text(&stage->error));
    session_release(stage);
    free(stage);
}

void db_roll_back(struct db *db)
{
    db->rolling_back = true;
}

void db_on_commit(struct db *db, void (*action)(void *context), void *context)
{
    struct final_action **end = &db->final_actions;
    while (*end != NULL) {
        end = &(*end)->next;
    }
    *end = db_new(db, 1, sizeof **end);
    **end = (struct final_action){.action = action, .context = context};
}

void db_signal_work(struct db *db, int queue)
{
    db->signalled_queues |= 1U << (unsigned)queue;
}

static void run_final_actions(const struct db *db)
{
    for (const struct final_action *each = db->final_actions; each != NULL; each = each->next) {
        each->action(each->context);
    }
}

static void signal_work(const struct db *db, const struct db_pool_options *options)
{
    for (unsigned queue = 0; options->on_work != NULL && db->signalled_queues >> queue != 0;
         queue++) {
        if ((db->signalled_queues >> queue & 1U) != 0) {
            options->on_work(options->context, (int)queue, !db_failed(db));
        }
    }
}

static bool roll_back(struct db *db)
{
    if (PQtransactionStatus(db->connection->link) == PQTRANS_IDLE) {
        return true;
    }
    struct query query = {.sql = ROLLBACK};
    struct buffer error = {0};
    bool could_prepare = db->connection->can_prepare;
    db->connection->can_prepare = false; /* a failed transaction can prepare nothing else */
    enum exchange outcome =
        connection_exchange(db->connection, &query, clock_steady_ms() + ROLLBACK_MS, &error);
    db->connection->can_prepare = could_prepare;
    PQclear(query.result);
    buffer_release(&error);
    return outcome == EXCHANGE_OK;
}

static bool is_broken(const struct db *db)
{
    return db->outcome == EXCHANGE_LOST || db->outcome == EXCHANGE_SILENT;
}

static void give_back(struct db_pool *pool, struct db *db, int64_t allowed_ms)
{
    if (is_broken(db) || !roll_back(db)) {
        bool hung = db->outcome == EXCHANGE_SILENT && allowed_ms >= HUNG_MS;
        db_pool_drop(pool, db->connection, hung || db->outcome == EXCHANGE_LOST);
    } else {
        db_pool_return(pool, db->connection);
    }
}

static enum db_status status_of(const struct db *db)
{
    if (db->outcome == EXCHANGE_OK) {
        return db->rolling_back ? DB_ROLLED_BACK : DB_OK;
    }
    if (db->outcome == EXCHANGE_LOCKED && db->limits_lock_waits) {
        return DB_LOCKED;
    }
    if (db->outcome == EXCHANGE_STARVED && db->limits_statements) {
        return DB_STARVED;
    }
    bool too_slow = db->outcome == EXCHANGE_CANCELLED || db->outcome == EXCHANGE_SILENT;
    return db->outcome == EXCHANGE_REFUSED || (too_slow && db->limits_statements) ? DB_FAILED
                                                                                  : DB_UNAVAILABLE;
}

struct transaction {
    struct db_pool *pool;
    int64_t deadline_ms;
    const char *begin;
    db_body *body;
    void *context;
};

static enum db_status attempt(const struct transaction *transaction, bool *repeatable)
{
    *repeatable = false;
    struct db db = {.deadline_ms = transaction->deadline_ms};
    if (clock_steady_ms() < db.deadline_ms) {
        db.connection = db_pool_acquire(transaction->pool, db.deadline_ms);
    }
    if (db.connection == NULL) {
        return DB_UNAVAILABLE;
    }
    int64_t allowed_ms = db.deadline_ms - clock_steady_ms();
    int64_t statement_ms = allowed_ms - DB_CANCEL_MARGIN_MS;
    statement_ms = statement_ms > DB_CANCEL_MARGIN_MS ? statement_ms : DB_CANCEL_MARGIN_MS;
    db_query(&db, transaction->begin, DB_NO_ARGS);
    db_query(&db, CONFIGURE, DB_ARGS(db_int(statement_ms), db_int(statement_ms + HUNG_MS)));
    transaction->body(&db, transaction->context);

    bool commit_sent = !db_failed(&db);
    db_run_deferred(&db);
    db_query(&db, COMMIT, DB_NO_ARGS);
    db_wait(&db);
    give_back(transaction->pool, &db, allowed_ms);

    const struct db_pool_options *options = db_pool_options(transaction->pool);
    enum db_status status = status_of(&db);
    if (status == DB_OK) {
        run_final_actions(&db);
    } else if (status != DB_ROLLED_BACK && status != DB_LOCKED) {
        options->log(db_printf(&db, "transaction failed: %s", buffer_text(&db.error)));
    }
    if (status == DB_OK || (commit_sent && is_broken(&db))) {
        signal_work(&db, options);
    }
    *repeatable = db.outcome == EXCHANGE_CONFLICT || (db.outcome == EXCHANGE_LOST && !commit_sent);
    session_release(&db);
    return status;
}

enum db_status db_transact(struct db_pool *pool, int64_t deadline_ms, db_body *body, void *context)
{
    const struct transaction transaction = {pool, deadline_ms, BEGIN, body, context};
    enum db_status status = DB_UNAVAILABLE;
    bool repeatable = true;
    for (int attempts = 0; repeatable && attempts < ATTEMPTS_MAX; attempts++) {
        status = attempt(&transaction, &repeatable);
    }
    return status;
}

enum db_status db_snapshot(struct db_pool *pool, int64_t deadline_ms, db_body *body, void *context)
{
    const struct transaction transaction = {pool, deadline_ms, BEGIN_SNAPSHOT, body, context};
    bool repeatable = false;
    return attempt(&transaction, &repeatable);
}
