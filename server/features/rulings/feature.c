/* Mending the record. */
#include "server/inbound/feature.h"

#include "server/features/rulings/commands.h"
#include "server/features/rulings/order.h"
#include "server/game/recount.h"
#include "server/game/wording/amendment.h"
#include "server/game/wording/note.h"

#define FOR_ORGANISERS .topic = HELP_ORGANISERS, .run = ruling_command

static const struct command COMMANDS[] = {
    {"void", "@player [DAY]", "strike a score that was a mistake", FOR_ORGANISERS},
    {"void", "me", "withdraw today's score; a new one counts if it is no better",
     .topic = HELP_PERSONAL, .run = ruling_command},
    {"unvoid", "@player [DAY]", "bring a struck score back", FOR_ORGANISERS},
    {"correct", "@player [DAY] SCORE", "set a score (1 to 6, X or none) for any day",
     FOR_ORGANISERS},
    {"disqualify", "@player PERIOD", "take a player out for some days, a month or a round",
     FOR_ORGANISERS},
    {"reinstate", "@player", "end a player's disqualification", FOR_ORGANISERS},
    {0},
};

static const struct interaction_route INTERACTIONS[] = {
    {"block_actions", NOTE_COUNT_ACTION, ruling_count_button},
    {"block_actions", RETYPE_ACTION_PREFIX, ruling_retype_button},
    {"block_actions", CONFIRM_ACTION, order_confirm_button},
    {"block_actions", CANCEL_ACTION, order_cancel_button},
    {0},
};

static const struct job_kind *const JOBS[] = {&RULING_JOB, &RECOUNT_JOB, NULL};

const struct feature RULINGS_FEATURE = {.commands = COMMANDS,
                                        .interactions = INTERACTIONS,
                                        .jobs = JOBS,
                                        .game.rewrite_post = amendment_rewrite};
