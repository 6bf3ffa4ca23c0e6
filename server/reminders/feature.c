#include "server/feature.h"

const struct feature REMINDERS_FEATURE = {0};
