/*
 * Forward-only migrations. An older binary runs on a newer schema, unless a migration it does not
 * know begins with the line "-- incompatible: REASON".
 */
#pragma once

#include <stddef.h>

#include "core/base/buffer.h"

struct migration {
    int version;
    const char *name;
    const char *sql;
};

/* Generated from migrations/, in order. */
extern const struct migration db_migrations[];
extern const size_t db_migration_count;

enum schema_state {
    SCHEMA_READY,
    SCHEMA_BEHIND,      /* migrations are pending */
    SCHEMA_UNREACHABLE, /* or busy: worth trying again */
    SCHEMA_REFUSED,     /* trying again will not help */
};

/* Both block, and report what they did or found. Safe when several servers start at once. */
enum schema_state db_migrate(const char *url, struct buffer *report);
enum schema_state db_inspect_schema(const char *url, struct buffer *report);
