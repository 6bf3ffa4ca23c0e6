/* Questions about URLs, answered by the parser that will also fetch them. */
#pragma once

#include <stdbool.h>

/* Whether it is an http or https URL. */
bool url_is_web(const char *url);
bool url_is_https(const char *url);
bool url_is_loopback(const char *url);

/* Whether the server may call it: HTTPS to Slack's own hosts, or the origin of `api_url`. */
bool url_is_slack(const char *url, const char *api_url);
