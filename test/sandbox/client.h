/* HTTP requests to loopback addresses. */
#pragma once

#include <curl/curl.h>
#include <stdbool.h>

struct client_answer {
    long status; /* 0 when there was no answer */
    char *body;  /* never NULL; the caller frees it */
    double seconds;
};

bool client_is_loopback(const char *url);
/* A POST, or a GET when `body` is NULL. Frees `headers`. */
struct client_answer client_request(const char *url, struct curl_slist *headers, const char *body,
                                    long timeout_seconds);
struct curl_slist *client_header(struct curl_slist *headers, const char *name, const char *value);
