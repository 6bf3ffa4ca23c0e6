/* Checks that an export's records agree with each other, and works out what they leave unsaid. */
#pragma once

#include "server/archive/ledger.h"

/* As a record_visitor's, with a ledger. They fill in derived fields and computed defaults. */
bool consistency_enter(void *context, const struct record *record);
bool consistency_leave(void *context, const struct record *record);
