/* Connection strings. libpq's own complaints are withheld, since they can quote a password. */
#pragma once

#include <stdbool.h>

#include "core/base/buffer.h"

bool db_url_is_valid(const char *url);

/* Appends what is wrong with it, if anything, as a clause. */
void db_url_explain(const char *url, struct buffer *why);

bool db_url_has_several_hosts(const char *url);
