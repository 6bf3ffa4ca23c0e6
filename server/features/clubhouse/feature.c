/* The commands that only look at a game: what each takes, and which answer it gets. */
#include "server/inbound/feature.h"

#include <string.h>

#include "db/golf/departures.h"
#include "server/features/clubhouse/answers.h"
#include "server/features/clubhouse/home.h"
#include "server/game/wording/leaders.h"
#include "server/inbound/leaders_command.h"
#include "server/inbound/naming.h"
#include "server/inbound/spoken.h"
#include "server/slack/fields.h"

#define SHOW_ACTION "clubhouse:show:"

static const struct showable ANSWERS[] = {
    {"help", SHOW_ACTION "help", help_answer, help_answer_without_game},
    {"rules", SHOW_ACTION "rules", rules_answer, NULL},
    {"standings", SHOW_ACTION "standings", standings_answer, NULL},
    {"card", SHOW_ACTION "card", card_answer, NULL},
    {"history", SHOW_ACTION "history", history_answer, NULL},
    {"stats", SHOW_ACTION "stats", stats_answer, NULL},
    {"vs", SHOW_ACTION "vs", versus_answer, NULL},
    {"round", SHOW_ACTION "round", round_answer, NULL},
    {"leaders", SHOW_ACTION "leaders", leaders_answer, NULL},
    {0},
};

static json_t *answer(const struct interaction *interaction, const struct phrase *words,
                      const char *argument)
{
    return show_privately(interaction, show_find(ANSWERS, phrase_word(words, 0)), argument);
}

static json_t *run_help(const struct interaction *interaction, const struct phrase *words)
{
    json_t *page = help_page(words);
    return page != NULL ? page : answer(interaction, words, NULL);
}

static json_t *run_alone(const struct interaction *interaction, const struct phrase *words)
{
    return answer(interaction, words, NULL);
}

static json_t *run_for_player(const struct interaction *interaction, const struct phrase *words)
{
    if (words->count == 1) {
        return answer(interaction, words, interaction->user);
    }
    struct named who;
    json_t *refusal = naming_read(interaction, words, 1, &who);
    if (refusal != NULL) {
        return refusal;
    }
    return who.end < words->count
               ? command_correct(words, "Name one player, or nobody for yourself.")
               : answer(interaction, words, who.player);
}

static json_t *run_versus(const struct interaction *interaction, const struct phrase *words)
{
    struct named who = {0};
    json_t *refusal = words->count > 1 ? naming_read(interaction, words, 1, &who) : NULL;
    if (refusal != NULL) {
        return refusal;
    }
    return who.end < words->count || strcmp(who.player, interaction->user) == 0
               ? command_correct(words, "Name one other player.")
               : answer(interaction, words, who.player);
}

static json_t *run_round(const struct interaction *interaction, const struct phrase *words)
{
    const char *round = phrase_rest(words, 1);
    return words->count > 1 && history_read_round(round) == 0
               ? command_correct(words, "Give the round's number, or nothing for the last result.")
               : answer(interaction, words, words->count > 1 ? round : NULL);
}

static json_t *run_history(const struct interaction *interaction, const struct phrase *words)
{
    if (words->count == 1) {
        return answer(interaction, words, NULL);
    }
    const char *round = phrase_rest(words, strcmp(phrase_word(words, 1), "round") == 0 ? 2 : 1);
    if (history_read_round(round) == 0) {
        return command_correct(words, "Give the number of the round to go back from, or nothing "
                                      "for the latest.");
    }
    return answer(interaction, words, round);
}

static json_t *run_leaders(const struct interaction *interaction, const struct phrase *words)
{
    const char *period = phrase_rest(words, 1);
    json_t *correction = leaders_correct_period(words);
    return correction != NULL ? correction
                              : answer(interaction, words, words->count > 1 ? period : NULL);
}

static bool describe_leaders(struct board *board, const struct game *game, const char *argument)
{
    return leaders_describe(board, game, argument, NULL);
}

static json_t *on_show(const struct interaction *interaction)
{
    const struct showable *showable = show_find(ANSWERS, interaction->name + strlen(SHOW_ACTION));
    return showable != NULL ? show_to_channel(interaction, showable) : NULL;
}

static void on_member_left(struct db *db, const struct event *event)
{
    struct channel_key key = {event->team, slack_id_at(event->body, "channel")};
    db_departure_add(db, key, slack_id_at(event->body, "user"), event->happened_at);
}

static void on_member_joined(struct db *db, const struct event *event)
{
    struct channel_key key = {event->team, slack_id_at(event->body, "channel")};
    db_departure_end(db, key, slack_id_at(event->body, "user"), event->happened_at);
}

static void forget(struct db *db, const struct erasure *erasure)
{
    db_departures_forget(db, erasure->team, erasure->user);
}

static const struct command COMMANDS[] = {
    {"standings", NULL, "The live round, today's scores included", .only_looks = true,
     .run = run_alone},
    {"card", "[@player]", "A card, hole by hole", .only_looks = true, .run = run_for_player},
    {"stats", "[@player]", "Average, streaks, wins and handicap", .only_looks = true,
     .run = run_for_player},
    {"rules", NULL, "How this channel plays", .only_looks = true, .run = run_alone},
    {"leaders", "[week|month|year|all|last month|MONTH|YEAR]", "Who has won most",
     .only_looks = true, .run = run_leaders},
    {"history", "[round]", "Past rounds and their winners", .only_looks = true, .run = run_history},
    {"round", "[number]", "A past round's cards", .only_looks = true, .run = run_round},
    {"vs", "@player", "You against them, day by day", .only_looks = true, .run = run_versus},
    {"help", "[TOPIC]", NULL, .only_looks = true, .run = run_help},
    {0},
};

static const struct board_offer BOARDS[] = {
    {"standings", "Standings", standings_describe, BOARD_TOP_ON_HOME},
    {"leaders", "Leaders", describe_leaders, BOARD_NOT_ON_HOME},
    {"history", "Past rounds", history_describe, BOARD_NOT_ON_HOME},
    {"round", "Last result", round_describe, BOARD_NOT_ON_HOME},
    {0},
};

static const struct interaction_route INTERACTIONS[] = {
    {"block_actions", HOME_ACTION, home_press},
    {"block_actions", SHOW_ACTION, on_show},
    {"block_actions", COMMAND_ACTION, command_press},
    {0},
};

static const struct event_type EVENT_TYPES[] = {
    {.name = "app_home_opened",
     .required_ids = {"user"},
     .concerns_us = home_is_opened,
     .handle = home_publish},
    {.name = "member_joined_channel",
     .required_ids = {"channel", "user"},
     .handle = on_member_joined},
    {.name = "member_left_channel", .required_ids = {"channel", "user"}, .handle = on_member_left},
    {.name = "message", .take = spoken_take_message},
    {0},
};

const struct feature CLUBHOUSE_FEATURE = {
    .commands = COMMANDS,
    .interactions = INTERACTIONS,
    .events = EVENT_TYPES,
    .jobs = (const struct job_kind *const[]){&HOME_JOB, NULL},
    .boards = BOARDS,
    .sweep = &(const struct sweep){"clubhouse", .run = spoken_sweep},
    .forget = forget,
};
