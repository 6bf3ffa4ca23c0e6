#include "server/feature.h"

const struct feature IMPORT_FEATURE = {0};
