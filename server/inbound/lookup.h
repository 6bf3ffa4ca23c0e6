/* Questions to Slack on whose answer a command depends. Ask as for interaction_call(). */
#pragma once

#include "server/inbound/interactions.h"

enum lookup {
    LOOKUP_FAILED, /* no usable answer, soon enough to leave the interaction time to act */
    LOOKUP_NO,
    LOOKUP_YES,
};

struct account {
    bool known; /* Slack answered in time; else the rest is false */
    bool is_admin;
    bool is_bot;
    bool deactivated;
    bool outsider; /* of another organisation */
};

struct account lookup_account(const struct interaction *interaction, const char *user);

/* Whether the user is of another organisation, in a channel that it shares with ours. */
bool interaction_is_outsider(const struct interaction *interaction);
