/* /cron/tick. */
#pragma once

#include "server/http/request.h"

void tick_handle(struct request *request);
