#include "server/feature.h"

const struct feature CLUBHOUSE_FEATURE = {0};
