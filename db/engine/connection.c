#include "db/engine/connection.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/memory.h"

enum {
    FIRST_ANSWER_MS = 2000
};

struct statement_name {
    char text[24];
};

static int number_in(const PGresult *result)
{
    return (int)strtol(PQgetvalue(result, 0, 0), NULL, 10);
}

struct connection *connection_open(const char *url, struct buffer *error)
{
    static const char BACKEND[] = "SELECT pg_backend_pid()";
    static const char STUCK[] =
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
        " AND application_name = current_setting('application_name') AND state = 'active'"
        " AND query = 'COMMIT' AND query_start < now() - interval '500 ms'";
    PGconn *link = dial_primary(url, error);
    if (link == NULL) {
        return NULL;
    }
    struct connection *connection = memory_new(1, sizeof *connection);
    connection->link = link;
    struct query stuck = {.sql = STUCK};
    struct query backend = {.sql = BACKEND, .next = &stuck};
    enum exchange outcome = EXCHANGE_LOST;
    if (PQsetnonblocking(link, 1) == 0 && PQenterPipelineMode(link) == 1) {
        outcome =
            connection_exchange(connection, &backend, clock_steady_ms() + FIRST_ANSWER_MS, error);
    }
    /* A shared host may hide pg_stat_activity. */
    bool ready = backend.result != NULL && (outcome == EXCHANGE_OK || outcome == EXCHANGE_REFUSED);
    if (ready) {
        /* A pooler greets us with a process id of its own making. */
        connection->can_prepare = number_in(backend.result) == PQbackendPID(link);
        connection->stuck_commits = stuck.result != NULL ? number_in(stuck.result) : 0;
    }
    PQclear(backend.result);
    PQclear(stuck.result);
    if (!ready) {
        connection_close(connection);
        return NULL;
    }
    return connection;
}

void connection_close(struct connection *connection)
{
    PQfinish(connection->link);
    for (size_t i = 0; i < connection->prepared_count; i++) {
        free(connection->prepared[i]);
    }
    free(connection);
}

bool connection_is_quiet(const struct connection *connection)
{
    struct pollfd socket = {.fd = PQsocket(connection->link), .events = POLLIN};
    return poll(&socket, 1, 0) == 0;
}

static bool send_query(struct connection *connection, struct query *query)
{
    PGconn *link = connection->link;
    const char *sql = query->sql;
    int count = (int)query->parameter_count;
    size_t slot = 0;
    while (slot < connection->prepared_count &&
           (connection->prepared[slot] == NULL || strcmp(connection->prepared[slot], sql) != 0)) {
        slot++;
    }
    if (!connection->can_prepare || query->once || slot == CONNECTION_PREPARED_MAX) {
        return PQsendQueryParams(link, sql, count, NULL, query->parameters, NULL, NULL, 0) == 1;
    }
    struct statement_name name;
    (void)snprintf(name.text, sizeof name.text, "s%zu", slot);
    if (slot == connection->prepared_count) {
        query->preparing = &connection->prepared[connection->prepared_count++];
        *query->preparing = memory_copy_text(sql);
        if (PQsendPrepare(link, name.text, sql, 0, NULL) != 1) {
            return false;
        }
    }
    return PQsendQueryPrepared(link, name.text, count, query->parameters, NULL, NULL, 0) == 1;
}

enum exchange connection_await(PGconn *link, int64_t deadline_ms)
{
    while (PQisBusy(link)) {
        int unsent = PQflush(link);
        if (unsent < 0) {
            return EXCHANGE_LOST;
        }
        /* Sending also reads, so the result may have come meanwhile. */
        if (!PQisBusy(link)) {
            break;
        }
        int64_t left = deadline_ms - clock_steady_ms();
        struct pollfd socket = {.fd = PQsocket(link), .events = unsent ? POLLIN | POLLOUT : POLLIN};
        int ready = poll(&socket, 1, left > 0 ? (int)left : 0);
        if (ready == 0) {
            return EXCHANGE_SILENT;
        }
        if ((ready < 0 && errno != EINTR) || PQconsumeInput(link) != 1) {
            return EXCHANGE_LOST;
        }
    }
    return EXCHANGE_OK;
}

static enum exchange classify(const char *sqlstate)
{
    static const struct {
        const char *prefix;
        enum exchange outcome;
    } CLASSES[] = {
        {"40", EXCHANGE_CONFLICT},     /* deadlock or serialization failure */
        {"57014", EXCHANGE_CANCELLED}, /* statement_timeout */
        {"57", EXCHANGE_LOST},         /* shutting down */
        {"08", EXCHANGE_LOST},         /* connection trouble, also as a pooler reports it */
        {"25", EXCHANGE_LOST},         /* now a standby, or we were idle too long */
        {"26", EXCHANGE_LOST},         /* our prepared statements are gone */
        {"0A000", EXCHANGE_LOST},      /* or a migration has changed the types they return */
        {"55P03", EXCHANGE_LOCKED},    /* lock_timeout */
        {"53", EXCHANGE_STARVED},
    };
    if (sqlstate == NULL) {
        return EXCHANGE_LOST;
    }
    for (size_t i = 0; i < sizeof CLASSES / sizeof *CLASSES; i++) {
        if (strncmp(sqlstate, CLASSES[i].prefix, strlen(CLASSES[i].prefix)) == 0) {
            return CLASSES[i].outcome;
        }
    }
    return EXCHANGE_REFUSED;
}

enum exchange connection_explain(const PGresult *failure, struct buffer *error)
{
    const char *sqlstate = PQresultErrorField(failure, PG_DIAG_SQLSTATE);
    /* The detail can quote a whole row, and the message of a data exception quotes the value. */
    const char *message = PQresultErrorField(failure, PG_DIAG_MESSAGE_PRIMARY);
    if (sqlstate != NULL && message != NULL) {
        bool quotes_a_value = strncmp(sqlstate, "22", 2) == 0;
        buffer_add_bytes(error, message, strcspn(message, quotes_a_value ? ":\"" : ""));
        buffer_printf(error, " (SQLSTATE %s)", sqlstate);
    }
    return classify(sqlstate);
}

/* The results of one exchange, as they are read. */
struct result_reader {
    PGconn *link;
    int64_t deadline_ms;
    struct buffer *error;
    enum exchange outcome;
};

static bool is_broken(const struct result_reader *reader)
{
    return reader->outcome == EXCHANGE_LOST || reader->outcome == EXCHANGE_SILENT;
}

static PGresult *read_result(struct result_reader *reader)
{
    if (is_broken(reader)) {
        return NULL;
    }
    enum exchange waited = connection_await(reader->link, reader->deadline_ms);
    if (waited != EXCHANGE_OK) {
        reader->outcome = waited;
        return NULL;
    }
    return PQgetResult(reader->link);
}

/* The result of the next command if it succeeded, else NULL. */
static PGresult *read_command(struct result_reader *reader)
{
    PGresult *result = read_result(reader);
    ExecStatusType status = PQresultStatus(result);
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
        if (reader->outcome == EXCHANGE_OK) {
            reader->outcome = connection_explain(result, reader->error);
        }
        PQclear(result);
        result = NULL;
    }
    PQclear(read_result(reader)); /* the NULL that ends a command's results */
    return result;
}

enum exchange connection_send(struct connection *connection, struct query *queries)
{
    bool sent = true;
    for (struct query *query = queries; query != NULL && sent; query = query->next) {
        sent = send_query(connection, query);
    }
    return sent && PQpipelineSync(connection->link) == 1 ? EXCHANGE_OK : EXCHANGE_LOST;
}

void connection_flush(struct connection *connection, int64_t deadline_ms)
{
    struct pollfd socket = {.fd = PQsocket(connection->link), .events = POLLIN | POLLOUT};
    for (int64_t left;
         PQflush(connection->link) > 0 && (left = deadline_ms - clock_steady_ms()) > 0;) {
        poll(&socket, 1, (int)left);
    }
}

enum exchange connection_exchange(struct connection *connection, struct query *queries,
                                  int64_t deadline_ms, struct buffer *error)
{
    return connection_receive(connection, queries, connection_send(connection, queries),
                              deadline_ms, error);
}

enum exchange connection_receive(struct connection *connection, struct query *queries,
                                 enum exchange sent, int64_t deadline_ms, struct buffer *error)
{
    struct result_reader reader = {connection->link, deadline_ms, error, sent};
    for (struct query *query = queries; query != NULL; query = query->next) {
        if (query->preparing != NULL) {
            PGresult *prepared = read_command(&reader);
            if (prepared == NULL) {
                free(*query->preparing);
                *query->preparing = NULL;
            }
            PQclear(prepared);
        }
        query->result = read_command(&reader);
    }
    PGresult *sync = read_result(&reader);
    if (!is_broken(&reader) && PQresultStatus(sync) != PGRES_PIPELINE_SYNC) {
        reader.outcome = EXCHANGE_LOST;
    }
    PQclear(sync);
    if (is_broken(&reader) && error->length == 0) {
        buffer_add(error, reader.outcome == EXCHANGE_SILENT ? "no answer in time"
                                                            : "the connection was lost");
    }
    return reader.outcome;
}
