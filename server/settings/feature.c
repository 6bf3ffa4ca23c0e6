#include "server/feature.h"

const struct feature SETTINGS_FEATURE = {0};
