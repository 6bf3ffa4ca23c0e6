/* What side games in an export must satisfy beyond their fields' types. */
#pragma once

#include "server/archive/ledger.h"

/* Of a channel. Spells its `games` as the setting does. */
bool side_check_games(const struct record *record);

bool side_enter_score(struct ledger *ledger, const struct record *record);
