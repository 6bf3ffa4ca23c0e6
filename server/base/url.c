#include "server/base/url.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <string.h>
#include <strings.h>

struct origin {
    char *scheme;
    char *host;
    char *port;
};

/* Release the origin either way. */
static bool read_origin(const char *url, struct origin *origin)
{
    *origin = (struct origin){0};
    CURLU *parsed = curl_url();
    bool read =
        curl_url_set(parsed, CURLUPART_URL, url, CURLU_DISALLOW_USER) == CURLUE_OK &&
        curl_url_get(parsed, CURLUPART_SCHEME, &origin->scheme, 0) == CURLUE_OK &&
        curl_url_get(parsed, CURLUPART_HOST, &origin->host, 0) == CURLUE_OK &&
        curl_url_get(parsed, CURLUPART_PORT, &origin->port, CURLU_DEFAULT_PORT) == CURLUE_OK;
    curl_url_cleanup(parsed);
    return read && (strcmp(origin->scheme, "https") == 0 || strcmp(origin->scheme, "http") == 0);
}

static void release_origin(struct origin *origin)
{
    curl_free(origin->scheme);
    curl_free(origin->host);
    curl_free(origin->port);
}

bool url_is_web(const char *url)
{
    struct origin origin;
    bool web = read_origin(url, &origin);
    release_origin(&origin);
    return web;
}

bool url_is_https(const char *url)
{
    return url_is_web(url) && strncasecmp(url, "https:", strlen("https:")) == 0;
}

bool url_is_loopback(const char *url)
{
    struct origin origin;
    struct in_addr address;
    bool loopback = read_origin(url, &origin) && (strcasecmp(origin.host, "localhost") == 0 ||
                                                  strcmp(origin.host, "[::1]") == 0 ||
                                                  (inet_pton(AF_INET, origin.host, &address) == 1 &&
                                                   ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET));
    release_origin(&origin);
    return loopback;
}

static bool is_under(const char *host, const char *dot_domain)
{
    size_t length = strlen(host);
    size_t suffix = strlen(dot_domain);
    return length > suffix && strcasecmp(host + length - suffix, dot_domain) == 0;
}

bool url_is_slack(const char *url, const char *api_url)
{
    struct origin origin;
    struct origin api = {0};
    bool allowed = read_origin(url, &origin) && read_origin(api_url, &api);
    if (allowed) {
        bool same_origin = strcmp(origin.scheme, api.scheme) == 0 &&
                           strcasecmp(origin.host, api.host) == 0 &&
                           strcmp(origin.port, api.port) == 0;
        bool at_slack =
            strcmp(origin.scheme, "https") == 0 &&
            (is_under(origin.host, ".slack.com") || is_under(origin.host, ".slack-gov.com"));
        /* A server that talks to a stand-in never calls the real Slack. */
        allowed = same_origin || (at_slack && !url_is_loopback(api_url));
    }
    release_origin(&origin);
    release_origin(&api);
    return allowed;
}

bool url_is_slack_file(const char *url, const char *api_url)
{
    struct origin origin;
    struct origin api = {0};
    bool allowed = read_origin(url, &origin) && read_origin(api_url, &api) &&
                   url_is_slack(url, api_url) &&
                   (strcasecmp(origin.host, api.host) == 0 ||
                    strcasecmp(origin.host, "files.slack.com") == 0 ||
                    strcasecmp(origin.host, "files.slack-gov.com") == 0);
    release_origin(&origin);
    release_origin(&api);
    return allowed;
}

bool url_is_base(const char *url)
{
    static const char PLAIN[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
                                "-._~:/[]%";
    return url[strspn(url, PLAIN)] == '\0' && url_is_web(url) &&
           strstr(url + url_origin_length(url), "/slack/events") == NULL;
}

const char *url_without_final_slash(struct arena *arena, const char *url)
{
    char *copy = arena_copy_text(arena, url);
    for (size_t length = strlen(copy); length > 0 && copy[length - 1] == '/'; length--) {
        copy[length - 1] = '\0';
    }
    return copy;
}

size_t url_origin_length(const char *url)
{
    size_t length = strcspn(url, "/");
    length += strspn(url + length, "/");
    return length + strcspn(url + length, "/?#");
}
