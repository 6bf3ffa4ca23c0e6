/* The checks of a channel's Cups, which follow its rounds. */
#pragma once

#include "server/archive/ledger.h"

bool cup_enter_term(struct ledger *ledger, const struct record *record);
bool cup_enter_cup(struct ledger *ledger, const struct record *record);
bool cup_enter_entry(struct ledger *ledger, const struct record *record);
bool cup_leave_cup(struct ledger *ledger, const struct record *record);
