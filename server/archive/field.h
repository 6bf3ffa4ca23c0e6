/* One value, between its form in the file and its form in Postgres. */
#pragma once

#include <stdio.h>

#include "db/archive/parts.h"
#include "db/engine/db.h"
#include "server/base/json.h"

/* `stored` is Postgres's text, or NULL. */
void field_print(const struct archive_field *field, const char *stored, FILE *out);

bool field_accepts(const struct archive_field *field, const json_t *value);

/* Appends what it accepts: "a whole number from 1 to 7". */
void field_describe(const struct archive_field *field, struct buffer *out);

/* For a value that it accepts. Lasts as long as `value` and the transaction both do. */
struct db_value field_store(struct db *db, const struct archive_field *field, const json_t *value);
