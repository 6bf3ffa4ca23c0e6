/* What an official does to a side score. Each is a hearing_action on a struct side_appeal. */
#pragma once

#include "core/side/games.h"
#include "server/inbound/hearing.h"

struct side_appeal {
    const struct side_game *game;
    const char *player;
    const char *day; /* as typed; "" for today */
    int score;       /* of a correction; negative for none */
};

hearing_action side_void;
hearing_action side_unvoid;
hearing_action side_correct;
