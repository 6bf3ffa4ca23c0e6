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
     .run = away_command},
    {.name = "back", .arguments = "[@player]", .summary = "end time away", .run = back_command},
    {.name = "skip",
     .arguments = "DAY [to DAY]",
     .summary = "make days off",
     .group = COMMANDS_OFFICIAL,
     .run = skip_command},
    {.name = "unskip",
     .arguments = "DAY [to DAY]",
     .summary = "take them back",
     .group = COMMANDS_OFFICIAL,
     .run = unskip_command},
    {.name = "end-round",
     .summary = "end the open round with the holes it has",
     .group = COMMANDS_OFFICIAL,
     .run = end_round_command},
    {.name = "organiser",
     .arguments = "[add|remove] @player",
     .summary = "share the role, or hand it over",
     .group = COMMANDS_OFFICIAL,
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
