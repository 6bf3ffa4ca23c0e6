#include "server/feature.h"

const struct feature PICTURE_FEATURE = {0};
