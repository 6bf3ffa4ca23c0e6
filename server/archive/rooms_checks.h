/* The part of server/archive/consistency.h that knows rooms and their boards. */
#pragma once

#include "server/archive/ledger.h"

bool rooms_enter_room(struct ledger *ledger, const struct record *record);
bool rooms_enter_board(struct ledger *ledger, const struct record *record);
bool rooms_leave_room(struct ledger *ledger, const struct record *record);
