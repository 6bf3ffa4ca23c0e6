/* Shares that come as events. */
#pragma once

#include "server/inbound/arrival.h"

/* Queues a message that holds a share of any game. Chat is answered at once. */
void shares_take_message(struct arrival *arrival);
