#include "server/http/proxy.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *first_set(const char *const *names)
{
    for (; *names != NULL; names++) {
        const char *value = getenv(*names);
        if (value != NULL && *value != '\0') {
            return value;
        }
    }
    return "";
}

/* A name in no_proxy stands for its subdomains too. */
static bool is_exempt(const char *host)
{
    const char *list = first_set((const char *[]){"no_proxy", "NO_PROXY", NULL});
    bool exempt = strcmp(list, "*") == 0;
    size_t host_length = strlen(host);
    for (list += strspn(list, ", ."); !exempt && *list != '\0'; list += strspn(list, ", .")) {
        size_t length = strcspn(list, ", ");
        exempt = length <= host_length &&
                 (length == host_length || host[host_length - length - 1] == '.') &&
                 strncasecmp(host + host_length - length, list, length) == 0;
        list += length;
    }
    return exempt;
}

static bool add_part(struct buffer *out, CURLU *url, CURLUPart which, const char *after)
{
    char *part = NULL;
    bool present = curl_url_get(url, which, &part, CURLU_URLDECODE) == CURLUE_OK;
    if (present) {
        buffer_printf(out, "%s%s", part, after);
    }
    curl_free(part);
    return present;
}

bool proxy_for(const char *host, struct buffer *proxy)
{
    const char *setting =
        first_set((const char *[]){"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY", NULL});
    if (*setting == '\0' || is_exempt(host)) {
        return true;
    }
    CURLU *url = curl_url();
    bool is_http = strstr(setting, "://") == NULL || strncasecmp(setting, "http://", 7) == 0;
    bool usable =
        is_http && curl_url_set(url, CURLUPART_URL, setting, CURLU_GUESS_SCHEME) == CURLUE_OK;
    if (usable) {
        if (add_part(proxy, url, CURLUPART_USER, ":")) {
            add_part(proxy, url, CURLUPART_PASSWORD, "");
            buffer_add(proxy, "@");
        }
        add_part(proxy, url, CURLUPART_HOST, ":");
        if (!add_part(proxy, url, CURLUPART_PORT, "")) {
            buffer_add(proxy, "1080"); /* as libcurl assumes */
        }
    }
    curl_url_cleanup(url);
    return usable;
}
