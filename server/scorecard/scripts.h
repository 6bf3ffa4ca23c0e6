/* Which writing systems the installed fonts cover. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Writes the common ones that they lack, on one line, or nothing. False without even Latin. */
bool scripts_write_missing(FILE *out);
