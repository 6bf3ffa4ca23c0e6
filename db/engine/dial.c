/* Finds the server that can be written to. */
#include <stdlib.h>
#include <string.h>

#include "db/engine/connection.h"
#include "db/engine/url.h"

enum {
    ANSWER_MS = 2000
};

/* libpq's lists of these run in parallel, but one port may stand for all. */
enum {
    ADDRESS_HOST,
    ADDRESS_HOSTADDR,
    ADDRESS_PORT,
    ADDRESS_PARTS,
};
static const char *const ADDRESS_KEYWORDS[ADDRESS_PARTS] = {"host", "hostaddr", "port"};

static void ignore_notice(void *context, const char *message)
{
    (void)context;
    (void)message;
}

/* In seconds, for each host. NULL leaves it to libpq's own setting. */
static const char *connect_timeout(const char *url)
{
    const char *chosen = getenv("PGCONNECT_TIMEOUT");
    if (chosen != NULL && *chosen != '\0') {
        return NULL;
    }
    /* A lone host may be waking from sleep. With others to try, it is better to move on. */
    return db_url_has_several_hosts(url) ? "2" : "5";
}

/* With an `address`, connects there whatever the server says of itself. */
static PGconn *dial(const char *url, const struct buffer *address)
{
    /* Later ones override earlier ones, and an empty value says nothing. */
    const struct {
        const char *keyword;
        const char *value;
    } settings[] = {
        {"connect_timeout", connect_timeout(url)},
        {"target_session_attrs", "read-write"},
        {"application_name", "wordle-golf"},
        {"keepalives_idle", "30"},
        {"tcp_user_timeout", "15000"},
        {"dbname", url},
        {"client_encoding", "UTF8"},
        {"target_session_attrs", address != NULL ? "any" : NULL},
    };
    enum {
        SETTINGS = sizeof settings / sizeof *settings
    };
    const char *keywords[SETTINGS + ADDRESS_PARTS + 1] = {0};
    const char *values[SETTINGS + ADDRESS_PARTS + 1] = {0};
    for (size_t i = 0; i < SETTINGS; i++) {
        keywords[i] = settings[i].keyword;
        values[i] = settings[i].value;
    }
    for (size_t i = 0; address != NULL && i < ADDRESS_PARTS; i++) {
        keywords[SETTINGS + i] = ADDRESS_KEYWORDS[i];
        values[SETTINGS + i] = buffer_text(&address[i]);
    }
    PGconn *link = PQconnectdbParams(keywords, values, 1);
    PQsetNoticeProcessor(link, ignore_notice, NULL);
    return link;
}

static bool can_write(PGconn *link)
{
    int64_t deadline_ms = clock_steady_ms() + ANSWER_MS;
    if (PQsendQuery(link, "SHOW transaction_read_only") != 1 ||
        connection_await(link, deadline_ms) != EXCHANGE_OK) {
        return false;
    }
    PGresult *result = PQgetResult(link);
    bool writable = PQntuples(result) == 1 && strcmp(PQgetvalue(result, 0, 0), "off") == 0;
    PQclear(result);
    if (!writable || connection_await(link, deadline_ms) != EXCHANGE_OK) {
        return false;
    }
    PQclear(PQgetResult(link)); /* the NULL that ends a command's results */
    return true;
}

/* Moves each list on to its next item, unless it has no other. False if none has. */
static bool take_address(const char **lists, struct buffer *address)
{
    bool more = false;
    for (size_t i = 0; i < ADDRESS_PARTS; i++) {
        size_t length = strcspn(lists[i], ",");
        buffer_clear(&address[i]);
        buffer_add_bytes(&address[i], lists[i], length);
        if (lists[i][length] == ',') {
            lists[i] += length + 1;
            more = true;
        }
    }
    if (address[ADDRESS_PORT].length == 0) {
        buffer_add(&address[ADDRESS_PORT], "5432");
    }
    return more;
}

/*
 * libpq believes a server's greeting, and PgBouncer goes on repeating a standby's after it has been
 * promoted. So each host that `failed` tried is asked itself.
 */
static PGconn *ask_each_host(const char *url, PGconn *failed)
{
    PQconninfoOption *options = PQconninfo(failed);
    const char *lists[ADDRESS_PARTS] = {"", "", ""};
    for (const PQconninfoOption *each = options; each != NULL && each->keyword != NULL; each++) {
        for (size_t i = 0; i < ADDRESS_PARTS; i++) {
            if (each->val != NULL && strcmp(each->keyword, ADDRESS_KEYWORDS[i]) == 0) {
                lists[i] = each->val;
            }
        }
    }
    struct buffer address[ADDRESS_PARTS] = {{0}};
    PGconn *link = NULL;
    for (bool more = true; more && link == NULL;) {
        more = take_address(lists, address);
        link = dial(url, address);
        if (PQstatus(link) != CONNECTION_OK || !can_write(link)) {
            PQfinish(link);
            link = NULL;
        }
    }
    for (size_t i = 0; i < ADDRESS_PARTS; i++) {
        buffer_release(&address[i]);
    }
    PQconninfoFree(options);
    return link;
}

bool dial_met_read_only(const char *reason)
{
    /* libpq has no code for this. Its text is English, since we set no locale. */
    return strstr(reason, "is read-only") != NULL;
}

PGconn *dial_primary(const char *url, struct buffer *error)
{
    PGconn *link = dial(url, NULL);
    if (PQstatus(link) == CONNECTION_OK) {
        return link;
    }
    const char *reason = PQerrorMessage(link);
    PGconn *promoted = dial_met_read_only(reason) ? ask_each_host(url, link) : NULL;
    if (promoted == NULL) {
        buffer_add(error, reason);
    }
    PQfinish(link);
    return promoted;
}
