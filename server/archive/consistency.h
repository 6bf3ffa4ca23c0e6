/* Checks that an export's records agree with each other, and works out what they leave unsaid. */
#pragma once

#include "server/archive/ledger.h"

/* As a record_visitor's, with a ledger. They fill in derived fields and computed defaults. */
bool consistency_enter(void *context, const struct record *record);
bool consistency_leave(void *context, const struct record *record);

/* The rest are its parts, a file for each subject. */

bool golf_enter_channel(struct ledger *ledger, const struct record *record);
bool golf_leave_channel(struct ledger *ledger, const struct record *record);
bool golf_enter_format(struct ledger *ledger, const struct record *record);
bool golf_enter_disqualification(struct ledger *ledger, const struct record *record);
bool golf_enter_submission(struct ledger *ledger, const struct record *record);
bool golf_enter_refusal(struct ledger *ledger, const struct record *record);
bool golf_enter_round(struct ledger *ledger, const struct record *record);
bool golf_enter_earlier_round(struct ledger *ledger, const struct record *record);
bool golf_enter_card(struct ledger *ledger, const struct record *record);
bool golf_leave_round(struct ledger *ledger, const struct record *record);
bool golf_enter_leave(struct ledger *ledger, const struct record *record);

/* Whether a round or a Cup has the user among its `winners`. */
bool golf_names_winner(const struct record *round, const char *user);

bool cup_enter_term(struct ledger *ledger, const struct record *record);
bool cup_enter_cup(struct ledger *ledger, const struct record *record);
bool cup_enter_entry(struct ledger *ledger, const struct record *record);
bool cup_leave_cup(struct ledger *ledger, const struct record *record);

bool weekly_enter_match(struct ledger *ledger, const struct record *record);
bool weekly_enter_bye(struct ledger *ledger, const struct record *record);
bool weekly_enter_lineup(struct ledger *ledger, const struct record *record);
bool weekly_enter_member(struct ledger *ledger, const struct record *record);
bool weekly_enter_quarter(struct ledger *ledger, const struct record *record);

bool rooms_enter_room(struct ledger *ledger, const struct record *record);
bool rooms_enter_board(struct ledger *ledger, const struct record *record);
bool rooms_leave_room(struct ledger *ledger, const struct record *record);

/* Of a channel. Spells its `games` as the setting does. */
bool side_check_games(const struct record *record);

bool side_enter_score(struct ledger *ledger, const struct record *record);
