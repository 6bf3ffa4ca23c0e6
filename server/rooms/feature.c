#include "server/feature.h"

const struct feature ROOMS_FEATURE = {0};
