/* A room's buttons, and the Guess modal. */
#pragma once

#include "server/inbound/interactions.h"

extern const struct interaction_route ROOM_INTERACTIONS[];
