/* `/wordle room`, `/wordle guess` and `/wordle play`. */
#pragma once

#include "server/inbound/command.h"

extern const struct command ROOM_COMMANDS[];

/* What follows `/wordle room`, by its name or a common word for it; else NULL. */
const char *room_subcommand_named(const char *word);
