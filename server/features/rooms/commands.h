/* `/wordle room`, `/wordle guess` and `/wordle play`. */
#pragma once

#include "server/inbound/command.h"

extern const struct command ROOM_COMMANDS[];
