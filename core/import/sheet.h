/* The scores in a table of any layout. */
#pragma once

#include "core/import/findings.h"
#include "core/import/table.h"

/* `tab` is its name, or NULL if the file has no others. The caller asks findings_want() first. */
void sheet_read(struct findings *findings, const struct table *table, const char *tab);
