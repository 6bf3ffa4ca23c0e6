/* Lays a scorecard out and draws it. */
#pragma once

#include "server/scorecard/scorecard.h"

#include <cairo.h>
#include <stdio.h>

/* Writes a PNG, as large as the card needs. */
G_GNUC_WARN_UNUSED_RESULT
cairo_status_t layout_write(const struct scorecard *card, FILE *output);
