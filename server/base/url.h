/* Questions about URLs, answered by the parser that will also fetch them. */
#pragma once

#include <stdbool.h>

#include "core/base/memory.h"

struct origin {
    bool is_web; /* http or https; else the rest means nothing */
    bool is_https;
    char host[256]; /* DNS has no longer name */
    int port;
};

struct origin url_origin(const char *url);
bool url_is_web(const char *url);
bool url_is_https(const char *url);
bool url_is_loopback(const char *url);

/* Whether the server may call it: HTTPS to Slack's own hosts, or the origin of `api_url`. */
bool url_is_slack(const char *url, const char *api_url);

/* Whether it may also be sent a token: of Slack's own hosts, only the one for files. */
bool url_is_slack_file(const char *url, const char *api_url);

/* Whether our routes can be appended to it, and the result written unescaped in any markup. */
bool url_is_base(const char *url);
const char *url_without_final_slash(struct arena *arena, const char *url);

/* How many bytes of a web URL come before its path. */
size_t url_origin_length(const char *url);
