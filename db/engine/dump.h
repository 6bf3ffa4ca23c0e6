/* The schema that holds our tables, to and from a file, by Postgres's own programs. */
#pragma once

#include <stdbool.h>

#include "core/base/buffer.h"

enum dump_outcome {
    DUMP_DONE,
    DUMP_NOTHING, /* the database has none of our tables */
    DUMP_FAILED,  /* with the reason */
};

/* Writes pg_dump's custom format to the descriptor, at any version of the schema. */
enum dump_outcome db_dump(const char *url, int file, struct buffer *reason);

/*
 * Replaces the whole schema with that file's, or else changes nothing. Servers are made to connect
 * afresh, and `served` tells whether there were any.
 */
bool db_load(const char *url, int file, bool *served, struct buffer *reason);
