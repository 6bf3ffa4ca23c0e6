/* The part of server/archive/consistency.h that knows a channel's shares, rounds and cards. */
#pragma once

#include "server/archive/ledger.h"

bool golf_enter_channel(struct ledger *ledger, const struct record *record);
bool golf_leave_channel(struct ledger *ledger, const struct record *record);
bool golf_enter_format(struct ledger *ledger, const struct record *record);
bool golf_enter_disqualification(struct ledger *ledger, const struct record *record);
bool golf_enter_submission(struct ledger *ledger, const struct record *record);
bool golf_enter_refusal(struct ledger *ledger, const struct record *record);
bool golf_enter_round(struct ledger *ledger, const struct record *record);
bool golf_enter_card(struct ledger *ledger, const struct record *record);
bool golf_leave_round(struct ledger *ledger, const struct record *record);
bool golf_enter_leave(struct ledger *ledger, const struct record *record);

/* Whether a round or a Cup has the user among its `winners`. */
bool golf_names_winner(const struct record *round, const char *user);
