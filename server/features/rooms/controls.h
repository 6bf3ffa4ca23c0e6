/* `/wordle room`, `/wordle guess` and `/wordle play`; a room's buttons and the Guess modal. */
#pragma once

#include "server/inbound/command.h"
#include "server/inbound/interactions.h"

extern const struct command ROOM_COMMANDS[];

extern const struct interaction_route ROOM_INTERACTIONS[];
