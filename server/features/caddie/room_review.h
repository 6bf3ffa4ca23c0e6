#pragma once

#include "server/inbound/interactions.h"

/* For the button on a room's or a solo game's end, whose value is "ROOM:GAME". */
interaction_handler room_review_press;
