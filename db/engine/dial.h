/* Finds the server that can be written to. Internal to db/. */
#pragma once

#include <libpq-fe.h>

#include "core/base/buffer.h"

/* Blocks for a few seconds a host at most. On failure returns NULL and adds the reason. */
PGconn *dial_primary(const char *url, struct buffer *error);
