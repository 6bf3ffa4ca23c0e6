/* Side games: /wordle games, and what other commands do when they are given a game. */
#include "server/inbound/feature.h"

#include <stdio.h>

#include "db/side/scores.h"
#include "server/features/side/side.h"
#include "server/game/wording/misreading.h"
#include "server/inbound/naming.h"

#define SHOW_ACTION "side:show:"

static const struct showable GAMES = {"games", SHOW_ACTION "games", side_games_answer, NULL};
static const struct showable STATS = {"stats", SHOW_ACTION "stats", side_stats_answer, NULL};
static const struct showable LEADERS = {"leaders", SHOW_ACTION "leaders", side_leaders_answer,
                                        NULL};

/* A command's words after its name. The game may stand anywhere among them. */
struct side_words {
    const struct side_game *game;
    struct named named;
    char rest[PHRASE_SIZE];
};

static const char *find_game(const char *word)
{
    const struct side_game *game = side_game_named(word);
    return game != NULL ? game->name : NULL;
}

static bool is_part_of_game(const struct phrase *words, size_t index)
{
    bool is_article = strcmp(phrase_word(words, index), "the") == 0;
    return find_game(phrase_word(words, index + is_article)) != NULL;
}

/* Takes the game, and the other words from `first` on as the rest. */
static void read_rest(struct side_words *order, const struct phrase *words, size_t first)
{
    size_t length = 0;
    for (size_t i = 1; i < words->count; i++) {
        order->game = order->game != NULL ? order->game : side_game_named(phrase_word(words, i));
        if (i >= first && !is_part_of_game(words, i)) {
            length += (size_t)snprintf(order->rest + length, sizeof order->rest - length, "%s%s",
                                       length > 0 ? " " : "", phrase_word(words, i));
        }
    }
    order->rest[length] = '\0';
}

/* Returns NULL, or else the answer that says why nobody was named. */
static json_t *read_player(struct side_words *order, const struct interaction *interaction,
                           const struct phrase *words)
{
    size_t first = 1;
    while (is_part_of_game(words, first)) {
        first++;
    }
    json_t *refusal = naming_read(interaction, words, first, &order->named);
    read_rest(order, words, order->named.end);
    return refusal;
}

static json_t *show(const struct interaction *interaction, const struct showable *showable,
                    const struct side_game *game, const char *subject)
{
    char argument[PHRASE_SIZE];
    (void)snprintf(argument, sizeof argument, "%s %s", game->name, subject);
    return show_privately(interaction, showable, argument);
}

static json_t *run_games(const struct interaction *interaction, const struct phrase *words)
{
    struct side_words order = {0};
    read_rest(&order, words, 1);
    if (order.rest[0] != '\0') {
        return command_correct(words, "That command takes one game or none, and only looks: "
                                      "`/wordle set games` chooses them.");
    }
    return show_privately(interaction, &GAMES, order.game != NULL ? order.game->name : NULL);
}

static json_t *run_stats(const struct interaction *interaction, const struct phrase *words)
{
    struct side_words order = {0};
    read_rest(&order, words, 1);
    if (order.rest[0] == '\0') {
        return show(interaction, &STATS, order.game, interaction->user);
    }
    json_t *refusal = read_player(&order, interaction, words);
    if (refusal == NULL && order.rest[0] != '\0') {
        refusal = command_correct(words, "Name one player, or nobody for yourself.");
    }
    return refusal != NULL ? refusal : show(interaction, &STATS, order.game, order.named.player);
}

static json_t *run_leaders(const struct interaction *interaction, const struct phrase *words)
{
    struct side_words order = {0};
    read_rest(&order, words, 1);
    struct reading period =
        order.rest[0] == '\0' ? reading_understood(LEADERS_MONTH) : leaders_period_read(order.rest);
    if (period.outcome != READING_UNDERSTOOD) {
        return command_correct(words, misreading_text(&period));
    }
    return show(interaction, &LEADERS, order.game,
                leaders_period_name((enum leaders_period)period.value));
}

static json_t *run_void(const struct interaction *interaction, const struct phrase *words)
{
    struct side_words order = {0};
    json_t *refusal = read_player(&order, interaction, words);
    if (refusal != NULL) {
        return refusal;
    }
    bool undoes = strcmp(phrase_word(words, 0), "unvoid") == 0;
    struct side_appeal appeal = {order.game, order.named.player, order.rest, 0};
    return action_run(interaction, undoes ? "bring a score back" : "void a score",
                      undoes ? side_unvoid : side_void, &appeal);
}

static json_t *refuse_score(const struct phrase *words, const struct side_game *game)
{
    char mistake[PHRASE_SIZE] = "End with a time, such as `1:37`, or with `none`.";
    if (game->unit != NULL) {
        (void)snprintf(mistake, sizeof mistake, "End with the %ss, from 0 to %d, or with `none`.",
                       game->unit, game->score_max);
    }
    return command_correct(words, mistake);
}

static json_t *run_correct(const struct interaction *interaction, const struct phrase *words)
{
    struct side_words order = {0};
    json_t *refusal = read_player(&order, interaction, words);
    if (refusal != NULL) {
        return refusal;
    }
    struct side_appeal appeal = {order.game, order.named.player, "", 0};
    const char *score = order.rest;
    char *gap = strrchr(order.rest, ' ');
    if (gap != NULL) {
        *gap = '\0';
        appeal.day = order.rest;
        score = gap + 1;
    }
    appeal.score = side_typed_score(order.game, score);
    if (appeal.score < 0 && strcmp(score, "none") != 0) {
        return refuse_score(words, order.game);
    }
    return action_run(interaction, "correct a score", side_correct, &appeal);
}

static json_t *on_show(const struct interaction *interaction)
{
    static const struct showable *const ALL[] = {&GAMES, &STATS, &LEADERS, NULL};
    for (const struct showable *const *each = ALL; *each != NULL; each++) {
        if (strcmp((*each)->action, interaction->name) == 0) {
            return show_to_channel(interaction, *each);
        }
    }
    return NULL;
}

static void forget(struct db *db, const char *team, const char *user, const char *anonymous,
                   int64_t now)
{
    (void)anonymous;
    (void)now;
    db_side_forget(db, team, user);
}

#define WITH_A_GAME(word, usage, handler)                                                          \
    .name = (word), .arguments = (usage), .run = (handler), .find_subcommand = find_game

static const struct command COMMANDS[] = {
    {.name = "games",
     .arguments = "[GAME]",
     .summary = "Connections, Strands and other side games, with today's boards",
     .topic = HELP_GAMES,
     .only_looks = true,
     .run = run_games},
    {WITH_A_GAME("stats", "GAME [@player]", run_stats)},
    {WITH_A_GAME("leaders", "GAME [week|month|year|all]", run_leaders)},
    {WITH_A_GAME("void", "GAME @player [DAY]", run_void)},
    {WITH_A_GAME("unvoid", "GAME @player [DAY]", run_void)},
    {WITH_A_GAME("correct", "GAME @player [DAY] SCORE", run_correct)},
    {0},
};

static const struct interaction_route INTERACTIONS[] = {
    {"block_actions", SHOW_ACTION, on_show},
    {0},
};

static const struct event_type EVENT_TYPES[] = {
    {.name = "message", .take = side_take_message},
    {0},
};

const struct feature SIDE_FEATURE = {
    .commands = COMMANDS,
    .interactions = INTERACTIONS,
    .events = EVENT_TYPES,
    .game = {.begin_result = side_begin_result,
             .add_to_result = side_add_to_result,
             .add_to_standings = side_add_to_morning,
             .has_mornings = side_has_mornings,
             .post_after_golf = side_post_alone,
             .read_from_history = side_take_history},
    .add_to_stats = side_add_player_lines,
    .add_to_home = side_add_player_lines,
    .find_channels = db_side_channels,
    .forget = forget,
};
