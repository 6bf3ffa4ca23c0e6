/* Reads an export back. */
#pragma once

#include "core/golf/settings.h"
#include "db/archive/parts.h"
#include "db/engine/db.h"
#include "server/archive/document.h"

struct restore {
    struct document document;
    int64_t now;

    struct buffer problem;     /* the place and the cause of a refusal */
    size_t counts[PART_COUNT]; /* of the records written */
};

/* Whether the export is sound in itself. */
bool restore_check(struct restore *restore, struct zones zones);

/* Writes it, or sets the problem and rolls back. */
void restore_write(struct restore *restore, struct db *db);
