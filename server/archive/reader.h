/* Goes through an export's records in the order of db/archive/parts.h, checking each field. */
#pragma once

#include "db/archive/parts.h"
#include "server/archive/document.h"

struct record {
    enum part_id part;
    size_t position; /* in its list */
    const struct record *outer;
    json_t *fields; /* with defaults, and the inherited ones */
    struct buffer *problem;
};

/* Called before and after a record's lists. False ends the reading. */
struct record_visitor {
    bool (*enter)(void *context, const struct record *record);
    bool (*leave)(void *context, const struct record *record);
    void *context;
};

/* False, with `problem`, at the first fault. */
bool reader_read(struct document *document, struct record_visitor visitor, struct buffer *problem);

/* Sets the problem to "channels[2].rounds[0].FIELD: ...", and is false. `field` may be NULL. */
bool record_refuse(const struct record *record, const char *field, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* JSON for a message: ASCII, on one line, and cut short if it is long. */
struct quotation {
    char text[64];
};
struct quotation reader_quote(const json_t *value);

/* The fields of a record that the reader has accepted, so that each has its type or is null. */

json_t *record_value(const struct record *record, const char *field);
const char *record_text(const struct record *record, const char *field);
int record_number(const struct record *record, const char *field);
int64_t record_instant(const struct record *record, const char *field);
bool record_is_true(const struct record *record, const char *field);
bool record_is_null(const struct record *record, const char *field);
int record_hole(const struct record *record, const char *field, size_t index);

/* Sets the field if it is null. Takes over `value`. */
void record_default(const struct record *record, const char *field, json_t *value);
