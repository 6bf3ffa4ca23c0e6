/* All that ICU does for us. */
#pragma once

#include "core/import/roster.h"

/* Appends the bytes as UTF-8, in the encoding that ICU takes them for. False if it has none. */
bool unicode_decode(const char *bytes, size_t length, struct buffer *text);

text_normaliser unicode_normalise;

/* Sets the zone for unicode_local_day(). A name that ICU lacks is UTC. */
void unicode_set_zone(const char *zone);
int unicode_local_day(int64_t instant);
