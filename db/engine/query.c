/* What a transaction keeps until it ends: its memory, its notes and its queued statements. */
#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "db/engine/session.h"

void *db_new(struct db *db, size_t count, size_t size)
{
    return arena_new(&db->arena, count, size);
}

struct arena *db_arena(struct db *db)
{
    return &db->arena;
}

struct noted {
    const char *key;
    int64_t value;
};

static int compare_notes(const void *left, const void *right)
{
    return strcmp(((const struct noted *)left)->key, ((const struct noted *)right)->key);
}

void db_note(struct db *db, const char *key, int64_t value)
{
    struct noted *note = db_new(db, 1, sizeof *note);
    note->key = arena_copy_text(&db->arena, key);
    struct noted **node = tsearch(note, &db->notes, compare_notes);
    if (node == NULL) {
        abort(); /* out of memory */
    }
    (*node)->value = value;
}

bool db_recall(const struct db *db, const char *key, int64_t *value)
{
    struct noted **node = tfind(&(struct noted){.key = key}, &db->notes, compare_notes);
    if (node != NULL) {
        *value = (*node)->value;
    }
    return node != NULL;
}

struct db_value db_text(const char *text)
{
    return (struct db_value){.type = text != NULL ? DB_VALUE_TEXT : DB_VALUE_NULL, .text = text};
}

struct db_value db_int(int64_t number)
{
    return (struct db_value){.type = DB_VALUE_INT, .number = number};
}

struct db_value db_int_or_null(int64_t number, int64_t null_number)
{
    return number == null_number ? db_text(NULL) : db_int(number);
}

struct db_value db_bool(bool flag)
{
    return db_text(flag ? "t" : "f");
}

struct db_value db_ints(struct db *db, const int *numbers, size_t count)
{
    struct buffer array = {0};
    buffer_add(&array, "{");
    for (size_t i = 0; i < count; i++) {
        buffer_printf(&array, "%s%d", i > 0 ? "," : "", numbers[i]);
    }
    buffer_add(&array, "}");
    return db_text(buffer_keep(&array, &db->arena));
}

static void add_element(struct buffer *array, struct db_value value)
{
    buffer_add(array, array->length == 0 ? "{" : ",");
    if (value.type == DB_VALUE_NULL) {
        buffer_add(array, "NULL");
        return;
    }
    if (value.type == DB_VALUE_INT) {
        buffer_printf(array, "%" PRId64, value.number);
        return;
    }
    buffer_add(array, "\"");
    for (const char *rest = value.text; *rest != '\0';) {
        size_t plain = strcspn(rest, "\"\\");
        buffer_add_bytes(array, rest, plain);
        rest += plain;
        if (*rest != '\0') {
            buffer_add_bytes(array, (char[]){'\\', *rest++}, 2);
        }
    }
    buffer_add(array, "\"");
}

static void append_list(struct query_list *list, struct query_list *more)
{
    if (more->first == NULL) {
        return;
    }
    *(list->last != NULL ? &list->last->next : &list->first) = more->first;
    list->last = more->last;
    *more = (struct query_list){0};
}

/* Adds a query to the list, after `previous` or with NULL at the front. */
static struct query *insert_query(struct db *db, struct query_list *list, struct query *previous,
                                  const char *sql, size_t parameter_count)
{
    struct query **link = previous != NULL ? &previous->next : &list->first;
    struct query *query = db_new(db, 1, sizeof *query);
    *query = (struct query){.sql = sql, .parameter_count = parameter_count, .next = *link};
    query->parameters = db_new(db, parameter_count, sizeof *query->parameters);
    *link = query;
    if (query->next == NULL) {
        list->last = query;
    }
    return query;
}

/* Adds a call to an execution of `sql` at `place` or later, if need be to a new one. */
static struct query *gather(struct db *db, struct query_list *list, struct query *place,
                            const char *sql, struct db_args args)
{
    struct query *query = place != NULL ? place : list->first;
    while (query != NULL && (query->arrays == NULL || strcmp(query->sql, sql) != 0)) {
        query = query->next;
    }
    if (query == NULL) {
        query = insert_query(db, list, place, sql, args.count);
        query->arrays = db_new(db, args.count, sizeof *query->arrays);
    }
    for (size_t i = 0; i < args.count; i++) {
        add_element(&query->arrays[i], args.values[i]);
    }
    return query;
}

static struct db_rows *rows_of_call(struct db *db, struct query *query)
{
    struct db_rows *rows = db_new(db, 1, sizeof *rows);
    *rows = (struct db_rows){.db = db, .query = query, .call = ++query->calls};
    return rows;
}

struct db_rows *db_query(struct db *db, const char *sql, struct db_args args)
{
    struct query *query = insert_query(db, &db->queued, db->queued.last, sql, args.count);
    for (size_t i = 0; i < args.count; i++) {
        if (args.values[i].type == DB_VALUE_INT) {
            query->parameters[i] = db_printf(db, "%" PRId64, args.values[i].number);
        } else if (args.values[i].type == DB_VALUE_TEXT) {
            query->parameters[i] = arena_copy_text(&db->arena, args.values[i].text);
        }
    }
    db->place = db->batch_start = query;
    return rows_of_call(db, query);
}

void db_query_each(struct db *db, const char *const *list, struct db_args args)
{
    for (; *list != NULL; list++) {
        db_query(db, *list, args);
    }
}

struct db_rows *db_gather(struct db *db, const char *sql, struct db_args args)
{
    db->place = gather(db, &db->queued, db->place, sql, args);
    return rows_of_call(db, db->place);
}

void db_batch_turn(struct db *db, size_t item, size_t count)
{
    if (item == 0) {
        db->batch_start = db->queued.last;
    }
    db->place = item < count ? db->batch_start : db->queued.last;
}

void db_defer(struct db *db, enum db_last_locks locks, const char *sql, struct db_args args)
{
    gather(db, &db->deferred[locks], db->deferred[locks].last, sql, args);
}

void db_run_deferred(struct db *db)
{
    for (size_t i = 0; i < DB_LAST_LOCKS_COUNT; i++) {
        append_list(&db->queued, &db->deferred[i]);
    }
    db->place = db->batch_start = db->queued.last;
}

static void close_arrays(const struct query_list *list)
{
    for (struct query *query = list->first; query != NULL; query = query->next) {
        for (size_t i = 0; query->arrays != NULL && i < query->parameter_count; i++) {
            buffer_add(&query->arrays[i], "}");
            query->parameters[i] = query->arrays[i].bytes;
        }
    }
}

static void await_stage_before(struct db *db)
{
    struct db *before = db->under_way;
    if (before != NULL) {
        db->outcome = connection_receive(db->connection, before->queued.first, before->outcome,
                                         db->deadline_ms, &db->error);
        session_release(before);
        free(before);
        db->under_way = NULL;
    }
}

struct db *db_stage_follow(struct db *stage)
{
    await_stage_before(stage);
    if (db_failed(stage)) {
        return stage;
    }
    db_run_deferred(stage);
    close_arrays(&stage->queued);
    stage->outcome = connection_send(stage->connection, stage->queued.first);
    connection_flush(stage->connection, stage->deadline_ms);
    struct db *next = memory_new(1, sizeof *next);
    *next = (struct db){stage->connection, stage->deadline_ms, .under_way = stage};
    return next;
}

void db_wait(struct db *db)
{
    await_stage_before(db);
    if (db->queued.first != NULL && !db_failed(db)) {
        close_arrays(&db->queued);
        db->outcome =
            connection_exchange(db->connection, db->queued.first, db->deadline_ms, &db->error);
    }
    db->place = db->batch_start = NULL;
    append_list(&db->sent, &db->queued);
}

void session_release(struct db *db)
{
    db_run_deferred(db);
    append_list(&db->sent, &db->queued);
    for (struct query *query = db->sent.first; query != NULL; query = query->next) {
        for (size_t i = 0; query->arrays != NULL && i < query->parameter_count; i++) {
            buffer_release(&query->arrays[i]);
        }
        PQclear(query->result);
    }
    while (db->notes != NULL) {
        tdelete(*(struct noted **)db->notes, &db->notes, compare_notes);
    }
    buffer_release(&db->error);
    arena_release(&db->arena);
}
