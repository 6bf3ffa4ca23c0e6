/* A room's buttons, and the modal that Guess opens. */
#pragma once

#include "server/inbound/interactions.h"

extern const struct interaction_route ROOM_INTERACTIONS[];
