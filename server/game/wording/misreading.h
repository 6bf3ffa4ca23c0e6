/* Why something that was typed was not understood. */
#pragma once

#include "core/text/reading.h"

/* Whole sentences, which never quote the input and need no escaping. */
const char *misreading_text(const struct reading *reading);
