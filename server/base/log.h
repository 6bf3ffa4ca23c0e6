/* One line on stderr for each event of note. Never pass a secret, a response URL or chat text. */
#pragma once

#include "db/engine/db.h"

void log_info(const char *format, ...) __attribute__((format(printf, 1, 2)));
void log_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));
void log_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* For a transaction, which may fail or be repeated. `line` must last as long as it does. */
void log_info_on_commit(struct db *db, char *line);
