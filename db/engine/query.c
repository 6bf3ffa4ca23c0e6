/* Queues statements and their arguments. */
#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "db/engine/rows.h"
#include "db/engine/session.h"

void *db_new(struct db *db, size_t count, size_t size)
{
    return arena_new(&db->arena, count, size);
}

static char *keep_text(struct db *db, struct buffer *text)
{
    char *kept = arena_copy_text(&db->arena, buffer_text(text));
    buffer_release(text);
    return kept;
}

char *db_printf(struct db *db, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return keep_text(db, &text);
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
    return db_text(keep_text(db, &array));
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

static struct query *add_query(struct db *db, struct query_list *list,
                               const struct db_statement *statement, size_t parameter_count)
{
    struct query *query = db_new(db, 1, sizeof *query);
    query->statement = statement;
    query->parameter_count = parameter_count;
    append_list(list, &(struct query_list){query, query});
    return query;
}

static struct query *find_query(struct query *from, const struct db_statement *statement)
{
    while (from != NULL && from->statement != statement) {
        from = from->next;
    }
    return from;
}

static struct query *gather(struct db *db, const struct db_statement *statement,
                            struct db_args args)
{
    bool at_commit = statement->mode == DB_AT_COMMIT || statement->mode == DB_LAST;
    struct query_list *held_back = statement->mode == DB_LAST ? &db->last : &db->at_commit;
    if (!at_commit && db->gathering != NULL && db->gathering->statement->mode != statement->mode) {
        db->gathering = NULL; /* reads and writes never overtake each other */
    }
    struct query *query = find_query(at_commit ? held_back->first : db->gathering, statement);
    if (query == NULL) {
        query = add_query(db, at_commit ? held_back : &db->queued, statement, args.count);
        query->arrays = db_new(db, args.count, sizeof *query->arrays);
        if (!at_commit && db->gathering == NULL) {
            db->gathering = query;
        }
    }
    for (size_t i = 0; i < args.count; i++) {
        add_element(&query->arrays[i], args.values[i]);
    }
    return query;
}

static bool has_parameters(const struct query *query, const char *const *parameters)
{
    for (size_t i = 0; i < query->parameter_count; i++) {
        if (query->parameters[i] == NULL || parameters[i] == NULL ||
            strcmp(query->parameters[i], parameters[i]) != 0) {
            return false;
        }
    }
    return true;
}

static struct query *find_answered(const struct db *db, const struct db_statement *statement,
                                   const char *const *parameters)
{
    struct query *query = find_query(db->sent.first, statement);
    while (query != NULL && (query->result == NULL || !has_parameters(query, parameters))) {
        query = find_query(query->next, statement);
    }
    return query;
}

static struct query *queue_single(struct db *db, const struct db_statement *statement,
                                  struct db_args args)
{
    const char *parameters[DB_PARAMETERS_MAX] = {0};
    for (size_t i = 0; i < args.count; i++) {
        if (args.values[i].type == DB_VALUE_INT) {
            parameters[i] = db_printf(db, "%" PRId64, args.values[i].number);
        } else if (args.values[i].type == DB_VALUE_TEXT) {
            parameters[i] = arena_copy_text(&db->arena, args.values[i].text);
        }
    }
    struct query *query =
        statement->mode == DB_PURE ? find_answered(db, statement, parameters) : NULL;
    if (query == NULL) {
        query = add_query(db, &db->queued, statement, args.count);
        memcpy(query->parameters, parameters, sizeof parameters);
        db->gathering = NULL;
    }
    return query;
}

struct db_rows *db_run(struct db *db, const struct db_statement *statement, struct db_args args)
{
    assert(args.count <= DB_PARAMETERS_MAX);
    bool single = statement->mode == DB_SINGLE || statement->mode == DB_PURE;
    struct query *query = single ? queue_single(db, statement, args) : gather(db, statement, args);
    struct db_rows *rows = db_new(db, 1, sizeof *rows);
    *rows = (struct db_rows){.db = db, .query = query, .call = ++query->calls};
    return rows;
}

void session_flush(struct db *db)
{
    if (db->queued.first != NULL && !db_failed(db)) {
        for (struct query *query = db->queued.first; query != NULL; query = query->next) {
            for (size_t i = 0; query->arrays != NULL && i < query->parameter_count; i++) {
                buffer_add(&query->arrays[i], "}");
                query->parameters[i] = query->arrays[i].bytes;
            }
        }
        db->outcome =
            connection_exchange(db->connection, db->queued.first, db->deadline_ms, &db->error);
    }
    db->gathering = NULL;
    append_list(&db->sent, &db->queued);
}

void session_queue_last_writes(struct db *db)
{
    db->gathering = NULL;
    append_list(&db->queued, &db->at_commit);
    append_list(&db->queued, &db->last);
}

void session_release(struct db *db)
{
    session_queue_last_writes(db);
    append_list(&db->sent, &db->queued);
    for (struct query *query = db->sent.first; query != NULL; query = query->next) {
        for (size_t i = 0; query->arrays != NULL && i < query->parameter_count; i++) {
            buffer_release(&query->arrays[i]);
        }
        PQclear(query->result);
    }
    buffer_release(&db->error);
    arena_release(&db->arena);
}
