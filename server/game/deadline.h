/* When a puzzle stops counting, by this channel's settings. */
#pragma once

#include "core/base/buffer.h"
#include "core/golf/verdict.h"
#include "server/game/game.h"

struct deadline {
    int64_t at;
    int minute;      /* on the channel's clock */
    bool is_tonight; /* the channel's coming midnight */
    const char *timezone;
};

struct deadline deadline_of(const struct game *game, const struct game_state *state, int puzzle);

/* "midnight tonight", "tomorrow at 8:00 AM". `readers_zone` is NULL if unknown. */
void deadline_add(struct buffer *text, struct deadline deadline, const char *readers_zone);
