/* The proxy for a TLS connection that libcurl does not make, from the variables that it reads. */
#pragma once

#include <stdbool.h>

#include "core/base/buffer.h"

/*
 * Appends "[user:password@]host:port", or nothing if `host` is reached directly. False if the
 * setting is not the address of an HTTP proxy.
 */
bool proxy_for(const char *host, struct buffer *proxy);
