#include "db/engine/url.h"

#include <libpq-fe.h>
#include <string.h>

static const char UNENCODED[] = "it has an unencoded @ or /, or a port that is no number: in a "
                                "user or password, write @ as %40 and / as %2F";

static bool begins(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_uri(const char *url)
{
    return begins(url, "postgresql://") || begins(url, "postgres://");
}

static const char *value_of(const PQconninfoOption *options, const char *keyword)
{
    for (; options != NULL && options->keyword != NULL; options++) {
        if (strcmp(options->keyword, keyword) == 0 && options->val != NULL) {
            return options->val;
        }
    }
    return "";
}

/* An unencoded @ or / in a password moves part of it to fields that libpq's errors quote. */
static bool spills_password(const char *url, const PQconninfoOption *options)
{
    const char *port = value_of(options, "port");
    const char *host = value_of(options, "host");
    bool in_host = host[0] != '\0' && host[0] != '/' && strchr(host + 1, '@') != NULL;
    return port[strspn(port, "0123456789, ")] != '\0' ||
           (is_uri(url) && (in_host || strchr(value_of(options, "dbname"), '@') != NULL));
}

/* `name` ends at a quote. It is shown only where it cannot be a piece of the password. */
static void explain_parameter(const char *url, const char *name, struct buffer *why)
{
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-");
    const char *query = is_uri(url) ? url + strcspn(url, "?") : url;
    const char *password = strstr(query, "password");
    const char *place = memmem(query, strlen(query), name, length);
    if (is_uri(url) && strchr(query, '@') != NULL) {
        buffer_add(why, UNENCODED);
    } else if (name[length] == '"' && place != NULL && (password == NULL || place < password)) {
        buffer_printf(why, "libpq has no parameter \"%.*s\": remove it", (int)length, name);
    } else {
        buffer_add(why, "it has a parameter that libpq does not know, or a password that needs "
                        "quoting or encoding");
    }
}

static void explain_complaint(const char *url, const char *complaint, struct buffer *why)
{
    if (url[0] == '"' || url[0] == '\'') {
        buffer_add(why, "it is in quotes");
    } else if (!is_uri(url) && (strstr(url, "://") != NULL || strchr(url, '=') == NULL)) {
        buffer_add(why, "it does not begin with postgresql://");
    } else if (begins(complaint, "invalid URI query parameter: \"") ||
               begins(complaint, "invalid connection option \"")) {
        explain_parameter(url, strchr(complaint, '"') + 1, why);
    } else if (strstr(complaint, "percent-encoded") != NULL) {
        buffer_add(why, "it has a % that encodes nothing: write % as %25");
    } else {
        buffer_add(why, is_uri(url) ? "its host or its parameters are malformed"
                                    : "it is not NAME=value pairs: quote a value that has spaces");
    }
}

void db_url_explain(const char *url, struct buffer *why)
{
    char *complaint = NULL;
    PQconninfoOption *options = PQconninfoParse(url, &complaint);
    if (options == NULL) {
        explain_complaint(url, complaint != NULL ? complaint : "", why);
    } else if (spills_password(url, options)) {
        buffer_add(why, UNENCODED);
    }
    PQfreemem(complaint);
    PQconninfoFree(options);
}

bool db_url_is_valid(const char *url)
{
    struct buffer why = {0};
    db_url_explain(url, &why);
    bool valid = why.length == 0;
    buffer_release(&why);
    return valid;
}

bool db_url_has_several_hosts(const char *url)
{
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool several = strchr(value_of(options, "host"), ',') != NULL ||
                   strchr(value_of(options, "hostaddr"), ',') != NULL;
    PQconninfoFree(options);
    return several;
}
