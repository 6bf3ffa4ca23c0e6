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

void game_hooks_prepare(struct game *game)
{
    size_t count = 0;
    while (hooks[count] != NULL) {
        count++;
    }
    game->prepared = db_new(game->db, count, sizeof *game->prepared);
    for (size_t i = 0; i < count; i++) {
        game->prepared[i] = hooks[i]->prepare != NULL ? hooks[i]->prepare(game) : NULL;
    }
}

void *game_hooks_prepared(const struct game *game, void *(*prepare)(struct game *game))
{
    for (size_t i = 0; game->prepared != NULL && hooks[i] != NULL; i++) {
        if (hooks[i]->prepare == prepare) {
            return game->prepared[i];
        }
    }
    return NULL;
}
