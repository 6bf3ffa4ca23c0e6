#include "server/feature.h"

const struct feature ERASURE_FEATURE = {0};
