/* Reads results. */
#include <stdlib.h>
#include <string.h>

#include "db/engine/session.h"

enum {
    PAGE_ROWS = 2000
};

static int first_row_of_call(const PGresult *result, int call)
{
    int low = 0;
    int high = PQntuples(result);
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (strtol(PQgetvalue(result, middle, 0), NULL, 10) < call) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Most results fit a page, and so need no cursor, which Postgres would have to plan each time. */
struct db_rows *db_query_paged(struct db *db, const char *sql, struct db_args args)
{
    struct db_rows *rows = db_query(db, db_printf(db, "%s LIMIT %d", sql, PAGE_ROWS), args);
    rows->paged_sql = sql;
    return rows;
}

static struct query *queue_once(struct db *db, const char *sql)
{
    struct query *query = db_query(db, sql, DB_NO_ARGS)->query;
    query->once = true;
    return query;
}

static void turn_page(struct db_rows *rows)
{
    struct db *db = rows->db;
    PQclear(rows->query->result);
    rows->query->result = NULL;
    rows->query = queue_once(db, db_printf(db, "FETCH %d FROM %s", PAGE_ROWS, rows->cursor));
    db_wait(db);
    rows->next_row = 0;
    rows->end_row = PQntuples(rows->query->result);
    if (rows->end_row < PAGE_ROWS) {
        queue_once(db, db_printf(db, "CLOSE %s", rows->cursor));
        rows->cursor = NULL;
    }
}

static void start_cursor(struct db_rows *rows)
{
    struct db *db = rows->db;
    rows->cursor = db_printf(db, "c%u", db->connection->cursors++);
    struct query *declaration = queue_once(
        db, db_printf(db, "DECLARE %s NO SCROLL CURSOR FOR %s", rows->cursor, rows->paged_sql));
    declaration->parameters = rows->query->parameters;
    declaration->parameter_count = rows->query->parameter_count;
    turn_page(rows);
}

static void locate(struct db_rows *rows)
{
    if (rows->located) {
        return;
    }
    rows->located = true;
    if (rows->query->result == NULL) {
        db_wait(rows->db);
    }
    const PGresult *result = rows->query->result;
    if (result == NULL) {
        return;
    }
    rows->end_row = PQntuples(result);
    if (rows->paged_sql != NULL && rows->end_row == PAGE_ROWS) {
        start_cursor(rows);
    } else if (rows->query->arrays != NULL) {
        rows->first_row = rows->next_row = first_row_of_call(result, rows->call);
        rows->end_row = first_row_of_call(result, rows->call + 1);
        rows->first_column = 1;
    }
}

struct db *db_of(const struct db_rows *rows)
{
    return rows->db;
}

bool db_next(struct db_rows *rows)
{
    locate(rows);
    if (rows->next_row == rows->end_row && rows->cursor != NULL) {
        turn_page(rows);
    }
    if (rows->next_row == rows->end_row) {
        return false;
    }
    rows->next_row++;
    return true;
}

struct db_rows *db_query_row(struct db *db, const char *sql, struct db_args args)
{
    struct db_rows *rows = db_query(db, sql, args);
    db_next(rows);
    return rows;
}

size_t db_count(struct db_rows *rows)
{
    locate(rows);
    return (size_t)(rows->end_row - rows->first_row);
}

void db_discard(struct db_rows *rows)
{
    locate(rows);
    if (rows->query->calls == 1) {
        PQclear(rows->query->result);
        rows->query->result = NULL;
    }
    rows->first_row = rows->next_row = rows->end_row = 0;
}

bool db_is_null(const struct db_rows *rows, int column)
{
    return rows->next_row == rows->first_row ||
           PQgetisnull(rows->query->result, rows->next_row - 1, rows->first_column + column) != 0;
}

static const char *cell(const struct db_rows *rows, int column)
{
    return db_is_null(rows, column)
               ? ""
               : PQgetvalue(rows->query->result, rows->next_row - 1, rows->first_column + column);
}

const char *db_get_text(const struct db_rows *rows, int column)
{
    return db_is_null(rows, column) ? NULL : cell(rows, column);
}

int64_t db_get_int64(const struct db_rows *rows, int column)
{
    return strtoll(cell(rows, column), NULL, 10);
}

int db_get_int(const struct db_rows *rows, int column)
{
    return (int)db_get_int64(rows, column);
}

bool db_get_bool(const struct db_rows *rows, int column)
{
    return cell(rows, column)[0] == 't';
}

int *db_get_ints(const struct db_rows *rows, int column, size_t *count)
{
    const char *rest = cell(rows, column);
    int *numbers = db_new(rows->db, strlen(rest) / 2, sizeof *numbers);
    *count = 0;
    while ((*rest == '{' || *rest == ',') && rest[1] != '}') {
        char *end = NULL;
        numbers[(*count)++] = (int)strtol(rest + 1, &end, 10);
        rest = end;
    }
    return numbers;
}
