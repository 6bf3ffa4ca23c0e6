#include "test/sandbox/client.h"

#include "test/sandbox/fields.h"

#include <stdlib.h>

bool client_is_loopback(const char *url)
{
    CURLU *parts = curl_url();
    char *host = NULL;
    bool loopback = text_starts(url, "http://") &&
                    curl_url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK &&
                    curl_url_get(parts, CURLUPART_HOST, &host, 0) == CURLUE_OK &&
                    text_lists("127.0.0.1,localhost,[::1]", host);
    curl_free(host);
    curl_url_cleanup(parts);
    return loopback;
}

struct curl_slist *client_header(struct curl_slist *headers, const char *name, const char *value)
{
    char *line = text_format("%s: %s", name, value);
    headers = curl_slist_append(headers, line);
    free(line);
    return headers;
}

struct client_answer client_request(const char *url, struct curl_slist *headers, const char *body,
                                    long timeout_seconds)
{
    struct client_answer answer = {0};
    struct text received;
    CURL *curl = curl_easy_init();
    headers = curl_slist_append(headers, "Expect:");
    /* The other side closes first, so a long run does not use up this side's ports. */
    headers = curl_slist_append(headers, "Connection: close");
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, timeout_seconds);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, text_open(&received));
    if (body) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
    }
    if (curl_easy_perform(curl) == CURLE_OK) {
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &answer.status);
    }
    curl_easy_getinfo(curl, CURLINFO_TOTAL_TIME, &answer.seconds);
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    answer.body = text_close(&received);
    return answer;
}
