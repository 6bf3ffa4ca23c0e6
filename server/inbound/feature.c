#include "server/inbound/feature.h"

static const struct feature *const *all;

void features_set(const struct feature *const *list)
{
    all = list;
}

const struct feature *const *features(void)
{
    return all;
}
