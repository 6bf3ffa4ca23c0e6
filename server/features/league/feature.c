#include "server/inbound/feature.h"

#include <string.h>

#include "db/golf/leaves.h"
#include "server/features/league/commands.h"

#define CHOICE_ACTION "league:"

static void forget(struct db *db, const struct erasure *erasure)
{
    db_leaves_forget(db, erasure->team, erasure->user);
}

static const struct command COMMANDS[] = {
    {.name = "away",
     .arguments = "[@player] DAYS",
     .summary = "Keep your streak through a holiday, as in `away next week`",
     .topic = HELP_PERSONAL,
     .run = away_command},
    {.name = "back",
     .arguments = "[@player]",
     .summary = "End your time away early",
     .topic = HELP_PERSONAL,
     .run = back_command},
    {.name = "skip",
     .arguments = "DAYS",
     .summary = "Give the whole channel days off",
     .topic = HELP_ORGANISERS,
     .run = skip_command},
    {.name = "unskip",
     .arguments = "DAYS",
     .summary = "Make days off into playing days again",
     .topic = HELP_ORGANISERS,
     .run = unskip_command},
    {.name = "end-round",
     .summary = "End the round now, with the holes it has",
     .topic = HELP_ORGANISERS,
     .run = end_round_command},
    {.name = "organiser",
     .arguments = "[add|remove] @player",
     .summary = "Share the organiser's role, or hand it over",
     .topic = HELP_ORGANISERS,
     .run = organiser_command},
    {0},
};

/* Buttons of earlier releases, named as "league:skip:0", whose value follows that command. */
static json_t *on_choice(const struct interaction *interaction)
{
    const char *command = interaction->name + strlen(CHOICE_ACTION);
    struct buffer text = {0};
    buffer_printf(&text, "%.*s %s", (int)strcspn(command, ":"), command, interaction->text);
    struct interaction typed = *interaction;
    typed.text = text.bytes;
    command_press(&typed);
    buffer_release(&text);
    return NULL;
}

static const struct interaction_route INTERACTIONS[] = {
    {"block_actions", CHOICE_ACTION, on_choice},
    {0},
};

const struct feature LEAGUE_FEATURE = {
    .commands = COMMANDS,
    .interactions = INTERACTIONS,
    .forget = forget,
};
