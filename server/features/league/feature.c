#include "server/inbound/feature.h"

#include "db/golf/leaves.h"
#include "server/features/league/commands.h"

static void forget(struct db *db, const char *team, const char *user, const char *anonymous,
                   int64_t now)
{
    (void)anonymous;
    (void)now;
    db_leaves_forget(db, team, user);
}

static const struct command COMMANDS[] = {
    {.name = "away",
     .arguments = "[@player] [until] DAY",
     .summary = "no reminders, and your streak is safe",
     .topic = HELP_PERSONAL,
     .run = away_command},
    {.name = "back",
     .arguments = "[@player]",
     .summary = "end time away",
     .topic = HELP_PERSONAL,
     .run = back_command},
    {.name = "skip",
     .arguments = "DAY [to DAY]",
     .summary = "make days off",
     .topic = HELP_ORGANISERS,
     .run = skip_command},
    {.name = "unskip",
     .arguments = "DAY [to DAY]",
     .summary = "take them back",
     .topic = HELP_ORGANISERS,
     .run = unskip_command},
    {.name = "end-round",
     .summary = "end the open round with the holes it has",
     .topic = HELP_ORGANISERS,
     .run = end_round_command},
    {.name = "organiser",
     .arguments = "[add|remove] @player",
     .summary = "share the role, or hand it over",
     .topic = HELP_ORGANISERS,
     .run = organiser_command},
    {0},
};

static const struct interaction_route INTERACTIONS[] = {
    {"block_actions", SKIP_ACTION, skip_button},
    {"block_actions", UNSKIP_ACTION, unskip_button},
    {"block_actions", AWAY_ACTION, away_button},
    {0},
};

const struct feature LEAGUE_FEATURE = {
    .commands = COMMANDS,
    .interactions = INTERACTIONS,
    .forget = forget,
};
