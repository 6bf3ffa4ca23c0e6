/* The fields of a record that the reader has accepted, so that each has its type or is null. */
#pragma once

#include "server/archive/reader.h"

json_t *record_value(const struct record *record, const char *field);
const char *record_text(const struct record *record, const char *field);
int record_number(const struct record *record, const char *field);
int64_t record_instant(const struct record *record, const char *field);
bool record_is_true(const struct record *record, const char *field);
bool record_is_null(const struct record *record, const char *field);
int record_hole(const struct record *record, const char *field, size_t index);

/* Sets the field if it is null. Takes over `value`. */
void record_default(const struct record *record, const char *field, json_t *value);
