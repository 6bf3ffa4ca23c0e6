/* A result as the picture's program wants it, and in words for those who cannot see it. */
#pragma once

#include "db/golf/rounds.h"
#include "server/base/json.h"

/* See server/scorecard/scorecard.h. */
json_t *describe_for_drawing(const struct result *result);

json_t *describe_as_alt_text(const struct result *result);
