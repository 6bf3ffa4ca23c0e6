#include "server/game/hooks.h"

static const struct game_hooks *const *hooks;

void game_hooks_set(const struct game_hooks *const *list)
{
    hooks = list;
}

const struct game_hooks *const *game_hooks(void)
{
    return hooks;
}
