#pragma once

#include "server/app/cli/selftest/probe.h"

/* False if nothing could be posted. `user` gets the private messages, or is NULL. */
bool selftest_check_everything(struct probe *probe, const char *user);
