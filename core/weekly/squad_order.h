/* What follows `team add`, `team remove` or `team join`: a name and players, in either order. */
#pragma once

#include "core/weekly/lineup.h"

enum squad_order_flaw {
    SQUAD_ORDER_SOUND,
    SQUAD_ORDER_NOT_MENTIONS, /* something stands for a player, but Slack has not linked it */
    SQUAD_ORDER_NAME_TOO_LONG,
    SQUAD_ORDER_NAME_UNPRINTABLE,
};

struct squad_order {
    enum squad_order_flaw flaw;
    const char *name;     /* as its author typed it, less any quotes; or "" */
    const char **players; /* no two alike */
    size_t player_count;
};

/* `text` is as Slack sends it, and may hold any bytes. */
struct squad_order squad_order_read(struct arena *arena, const char *text);

/* Of a name on its own. */
enum squad_order_flaw squad_name_check(const char *name);
