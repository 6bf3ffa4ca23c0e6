/* The order in which queued statements would reach Postgres. */

#include "db/engine/session.h"
#include "test/unit/support.h"

static void gather(struct db *db, const char *sql, int number)
{
    db_gather(db, sql, DB_ARGS(db_int(number)));
}

static void assert_queued(struct db *db, const char *expected)
{
    struct buffer order = {0};
    db_run_deferred(db);
    for (const struct query *query = db->queued.first; query != NULL; query = query->next) {
        buffer_printf(&order, "%s%s", order.length > 0 ? " " : "", query->sql);
        if (query->arrays != NULL) {
            buffer_printf(&order, "%s}", query->arrays[0].bytes);
        }
    }
    assert_string_equal(buffer_text(&order), expected);
    buffer_release(&order);
    session_release(db);
}

static void only_calls_in_a_row_are_gathered(void **state)
{
    (void)state;
    struct db db = {0};
    gather(&db, "parent", 1);
    gather(&db, "child", 1);
    gather(&db, "child", 2);
    gather(&db, "parent", 2);
    db_query(&db, "plain", DB_NO_ARGS);
    gather(&db, "parent", 3);
    assert_queued(&db, "parent{1} child{1,2} parent{2} plain parent{3}");
}

static void a_batch_shares_executions_and_keeps_each_items_order(void **state)
{
    (void)state;
    struct db db = {0};
    gather(&db, "save", 9);
    gather(&db, "lock", 9);
    for (size_t i = 0; db_batch(&db, i, 3); i++) {
        if (i > 0) {
            gather(&db, "add", (int)i);
        }
        gather(&db, "save", (int)i);
    }
    gather(&db, "add", 9);
    assert_queued(&db, "save{9} lock{9} add{1,2} save{0,1,2} add{9}");
}

static void no_item_passes_a_plain_statement(void **state)
{
    (void)state;
    struct db db = {0};
    for (size_t i = 0; db_batch(&db, i, 3); i++) {
        if (i == 1) {
            db_query(&db, "plain", DB_NO_ARGS);
        }
        gather(&db, "add", (int)i);
    }
    assert_queued(&db, "add{0} plain add{1,2}");
}

static void deferred_writes_come_last_in_the_lock_order(void **state)
{
    (void)state;
    struct db db = {0};
    db_defer(&db, DB_LOCKS_LANES, "job", DB_ARGS(db_int(1)));
    db_defer(&db, DB_LOCKS_PEOPLE, "person", DB_ARGS(db_int(1)));
    db_query(&db, "plain", DB_NO_ARGS);
    db_defer(&db, DB_LOCKS_LANES, "job", DB_ARGS(db_int(2)));
    assert_queued(&db, "plain person{1} job{1,2}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_calls_in_a_row_are_gathered),
        cmocka_unit_test(a_batch_shares_executions_and_keeps_each_items_order),
        cmocka_unit_test(no_item_passes_a_plain_statement),
        cmocka_unit_test(deferred_writes_come_last_in_the_lock_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
