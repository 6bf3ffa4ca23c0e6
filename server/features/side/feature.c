/* Side games: /wordle games, and what `stats` does when it is given a game. */
#include "server/inbound/feature.h"

#include <stdio.h>

#include "db/side/scores.h"
#include "server/features/side/side.h"
#include "server/inbound/leaders_command.h"
#include "server/inbound/naming.h"

#define SHOW_ACTION "side:show:"

static const struct showable ANSWERS[] = {
    {"games", SHOW_ACTION "games", side_games_answer, NULL},
    {"stats", SHOW_ACTION "stats", side_stats_answer, NULL},
    {"leaders", SHOW_ACTION "leaders", leaders_answer, NULL}, /* for buttons of version 0.2.0 */
    {0},
};

static const char *find_game(const char *word)
{
    const struct side_game *game = side_game_named(word);
    return game != NULL ? game->name : NULL;
}

static json_t *show_stats(const struct interaction *interaction, const struct side_game *game,
                          const char *player)
{
    char argument[PHRASE_SIZE];
    (void)snprintf(argument, sizeof argument, "%s %s", game->name, player);
    return show_privately(interaction, show_find(ANSWERS, "stats"), argument);
}

static json_t *run_games(const struct interaction *interaction, const struct phrase *words)
{
    char rest[PHRASE_SIZE];
    const struct side_game *side = side_game_among(words, 1, rest);
    if (rest[0] != '\0') {
        return command_correct(words, "That command takes one game or none, and only looks: "
                                      "`/wordle set games` chooses them.");
    }
    return show_privately(interaction, show_find(ANSWERS, "games"),
                          side != NULL ? side->name : NULL);
}

static json_t *run_stats(const struct interaction *interaction, const struct phrase *words)
{
    struct named_in_game named;
    const struct side_game *side = side_game_among(words, 1, named.rest);
    if (named.rest[0] == '\0') {
        return show_stats(interaction, side, interaction->user);
    }
    json_t *refusal = game_naming_read(interaction, words, &named);
    if (refusal != NULL) {
        return refusal;
    }
    if (named.side == NULL) {
        const struct command *golfs = command_next(NULL);
        while (strcmp(golfs->name, "stats") != 0) {
            golfs = command_next(golfs);
        }
        return golfs->run(interaction, words);
    }
    return named.rest[0] != '\0'
               ? command_correct(words, "Name one player, or nobody for yourself.")
               : show_stats(interaction, named.side, named.who.player);
}

static json_t *on_show(const struct interaction *interaction)
{
    const struct showable *showable = show_find(ANSWERS, interaction->name + strlen(SHOW_ACTION));
    return showable != NULL ? show_to_channel(interaction, showable) : NULL;
}

static void forget(struct db *db, const struct erasure *erasure)
{
    db_side_forget(db, erasure->team, erasure->user);
}

static const struct command COMMANDS[] = {
    {.name = "games",
     .arguments = "[GAME]",
     .summary = "Connections, Strands and other side games, with today's boards",
     .topic = HELP_GAMES,
     .only_looks = true,
     .run = run_games},
    {"stats", "GAME [@player]", .run = run_stats, .find_subcommand = find_game},
    {0},
};

static const struct interaction_route INTERACTIONS[] = {
    {"block_actions", SHOW_ACTION, on_show},
    {0},
};

const struct feature SIDE_FEATURE = {
    .commands = COMMANDS,
    .interactions = INTERACTIONS,
    .game = {.begin_result = side_begin_result,
             .add_to_result = side_add_to_result,
             .add_to_standings = side_add_to_morning,
             .has_mornings = side_has_mornings,
             .post_after_golf = side_post_alone},
    .add_to_stats = side_add_player_lines,
    .add_to_home = side_add_player_lines,
    .find_channels = db_side_channels,
    .forget = forget,
};
