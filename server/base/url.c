#include "server/base/url.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct origin url_origin(const char *url)
{
    struct origin origin = {0};
    char *scheme = NULL;
    char *host = NULL;
    char *port = NULL;
    CURLU *parsed = curl_url();
    if (curl_url_set(parsed, CURLUPART_URL, url, CURLU_DISALLOW_USER) == CURLUE_OK &&
        curl_url_get(parsed, CURLUPART_SCHEME, &scheme, 0) == CURLUE_OK &&
        curl_url_get(parsed, CURLUPART_HOST, &host, 0) == CURLUE_OK &&
        curl_url_get(parsed, CURLUPART_PORT, &port, CURLU_DEFAULT_PORT) == CURLUE_OK &&
        strlen(host) < sizeof origin.host) {
        origin.is_https = strcmp(scheme, "https") == 0;
        origin.is_web = origin.is_https || strcmp(scheme, "http") == 0;
        memcpy(origin.host, host, strlen(host) + 1);
        origin.port = (int)strtol(port, NULL, 10);
    }
    curl_free(scheme);
    curl_free(host);
    curl_free(port);
    curl_url_cleanup(parsed);
    return origin;
}

bool url_is_web(const char *url)
{
    return url_origin(url).is_web;
}

bool url_is_https(const char *url)
{
    return url_origin(url).is_https;
}

bool url_is_loopback(const char *url)
{
    struct origin origin = url_origin(url);
    struct in_addr address;
    return origin.is_web &&
           (strcasecmp(origin.host, "localhost") == 0 || strcmp(origin.host, "[::1]") == 0 ||
            (inet_pton(AF_INET, origin.host, &address) == 1 &&
             ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET));
}

static bool is_under(const char *host, const char *dot_domain)
{
    size_t length = strlen(host);
    size_t suffix = strlen(dot_domain);
    return length > suffix && strcasecmp(host + length - suffix, dot_domain) == 0;
}

bool url_is_slack(const char *url, const char *api_url)
{
    struct origin origin = url_origin(url);
    struct origin api = url_origin(api_url);
    bool same_origin = origin.is_https == api.is_https && strcasecmp(origin.host, api.host) == 0 &&
                       origin.port == api.port;
    bool at_slack = origin.is_https && (is_under(origin.host, ".slack.com") ||
                                        is_under(origin.host, ".slack-gov.com"));
    /* A server that talks to a stand-in never calls the real Slack. */
    return origin.is_web && api.is_web && (same_origin || (at_slack && !url_is_loopback(api_url)));
}

bool url_is_slack_file(const char *url, const char *api_url)
{
    struct origin origin = url_origin(url);
    struct origin api = url_origin(api_url);
    return url_is_slack(url, api_url) && (strcasecmp(origin.host, api.host) == 0 ||
                                          strcasecmp(origin.host, "files.slack.com") == 0 ||
                                          strcasecmp(origin.host, "files.slack-gov.com") == 0);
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
