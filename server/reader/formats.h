/* Each kind of file, turned by its library into tables or messages for core/import/. */
#pragma once

#include "core/import/findings.h"
#include "core/import/table.h"
#include "server/reader/bundle.h"

/* Any file, told by its contents. */
void file_read(struct findings *findings, const char *bytes, size_t length);

/* A workbook, a Slack export, or text files. */
void file_read_bundle(struct bundle *bundle);

/* The rest take UTF-8. */
void delimited_read(struct findings *findings, const char *text, size_t length,
                    struct table *table);

/* `name` is the array's key, or NULL. The first row has the objects' keys, as `profile.name`. */
typedef void records_visitor(const struct table *table, const char *name, void *context);

/* Visits each array of objects that is not inside such an object. */
void records_read(struct findings *findings, const char *text, size_t length,
                  records_visitor *visit, void *context);

/* These are false, and read nothing, if the bundle is something else. */
bool workbook_read(struct bundle *bundle);
bool slack_export_read(struct bundle *bundle);
