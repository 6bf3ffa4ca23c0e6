#include "server/feature.h"

const struct feature INSTALL_FEATURE = {0};
