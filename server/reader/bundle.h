/* The files in a zip or a folder, within the limit on what is unpacked. */
#pragma once

#include "core/import/findings.h"

struct bundle_entry {
    const char *name; /* its path from the top */
    uint64_t size;    /* as declared */
    uint64_t index;
};

struct bundle {
    struct findings *findings;    /* which learns of any failure */
    struct zip *zip;              /* NULL for a folder */
    struct bundle_entry *entries; /* by name, less hidden files and the copies that macOS adds */
    size_t count;
    size_t unpacked;
    struct arena arena;
};

/* False to stop. */
typedef bool bundle_sink(const char *bytes, size_t length, void *context);

/* Close the bundle even if these fail. `bytes` must outlive it. */
bool bundle_open_zip(struct bundle *bundle, const char *bytes, size_t length);
bool bundle_open_working_directory(struct bundle *bundle);

/* NULL if there is none. */
const struct bundle_entry *bundle_find(const struct bundle *bundle, const char *name);

bool bundle_stream(struct bundle *bundle, const struct bundle_entry *entry, bundle_sink *sink,
                   void *context);

/* Replaces what `contents` held. */
bool bundle_load(struct bundle *bundle, const struct bundle_entry *entry, struct buffer *contents);

void bundle_close(struct bundle *bundle);
