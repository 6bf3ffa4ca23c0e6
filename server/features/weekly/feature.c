/* The weekly contests: one-to-one matches with handicaps, and teams. */
#include "server/inbound/feature.h"

#include <string.h>

#include "core/text/character.h"
#include "core/text/typed.h"
#include "core/text/utf8.h"
#include "db/weekly/matches.h"
#include "db/weekly/quarters.h"
#include "db/weekly/squads.h"
#include "server/features/weekly/answers.h"
#include "server/features/weekly/squads.h"
#include "server/features/weekly/weeks.h"
#include "server/inbound/game_action.h"
#include "server/inbound/naming.h"

#define SHOW_ACTION "weekly:show:"

enum {
    LEADING_WORDS_MAX = 4 /* a command's name and verb, after such as "please" */
};

static const struct showable MATCH = {"match", SHOW_ACTION "match", answers_match, NULL};
static const struct showable MATCHES = {"matches", SHOW_ACTION "matches", answers_matches, NULL};
static const struct showable TABLE = {"match-table", SHOW_ACTION "table", answers_match_table,
                                      NULL};
static const struct showable SQUADS = {"teams", SHOW_ACTION "teams", answers_squads, NULL};

static bool is_one_of(const struct choice *choices, const char *typed)
{
    return choice_read(choices, typed).outcome == READING_UNDERSTOOD;
}

static json_t *show_week(const struct interaction *interaction, const struct showable *showable,
                         const struct phrase *words, size_t first, const char *mistake)
{
    static const struct choice LAST[] = {{0, {"last", "last week", "previous"}}, {0}};
    static const struct choice THIS[] = {{0, {"this week", "week", "table", "all"}}, {0}};
    const char *typed = phrase_rest(words, first);
    if (typed[0] == '\0' || is_one_of(THIS, typed)) {
        return show_privately(interaction, showable, NULL);
    }
    return is_one_of(LAST, typed) ? show_privately(interaction, showable, ANSWERS_LAST_WEEK)
                                  : command_correct(words, mistake);
}

/* For `matches on` and the like. */
static json_t *point_to_setting(const char *name, bool on, const char *more)
{
    struct message message = {0};
    message_printf(&message, LINE_MRKDWN,
                   "Nothing has changed. An organiser can do that for the channel, with `/wordle "
                   "set %s %s`.%s",
                   name, on ? "on" : "off", more);
    return message_finish(&message);
}

static json_t *act_opt(struct game_action *action, void *context)
{
    const struct game *game = action->game;
    bool out = *(const bool *)context;
    db_match_opt_out(game->db, game->channel.key, action->user, out);
    if (out) {
        return message_of_mrkdwn(
            "You are out of the next draw and those after it, until you type `/wordle matches in`. "
            "A match that is drawn already goes on.");
    }
    return message_of_mrkdwn(
        game->channel.options.matches
            ? "You are in the next draw, if you have 3 scores in the 14 days before it."
            : "You will be in the draw, once an organiser turns matches on.");
}

static json_t *run_table(const struct interaction *interaction, const struct phrase *words)
{
    return show_week(interaction, &TABLE, words, 1, "That takes `last`, or nothing.");
}

static json_t *run_matches(const struct interaction *interaction, const struct phrase *words)
{
    static const struct choice OPTS[] = {
        {true, {"out", "opt out", "leave"}}, {false, {"in", "opt in", "join"}}, {0}};
    static const char MISTAKE[] = "I don't know what that means for matches.";
    struct reading opt = choice_read(OPTS, phrase_rest(words, 1));
    struct reading on = typed_switch(phrase_rest(words, 1));
    if (opt.outcome == READING_UNDERSTOOD) {
        return action_run(interaction, NULL, act_opt, &(bool){opt.value});
    }
    if (on.outcome == READING_UNDERSTOOD) {
        return point_to_setting(
            "matches", on.value,
            on.value ? "" : " To leave the draw yourself, type `/wordle matches out`.");
    }
    return strcmp(phrase_word(words, 1), "table") == 0
               ? show_week(interaction, &TABLE, words, 2, MISTAKE)
               : show_week(interaction, &MATCHES, words, 1, MISTAKE);
}

static json_t *run_match(const struct interaction *interaction, const struct phrase *words)
{
    if (words->count == 1) {
        return show_privately(interaction, &MATCH, interaction->user);
    }
    struct named named;
    json_t *refusal = naming_read(interaction, words, 1, &named);
    if (refusal == NULL && named.end < words->count) {
        refusal = command_correct(words, "Name one player, or nobody for yourself.");
    }
    return refusal != NULL ? refusal : show_privately(interaction, &MATCH, named.player);
}

/* Returns what follows the verb, or NULL. It reads the text, since a list of players can be long.
 */
static const char *find_verb(const char *text, enum squads_verb *verb)
{
    static const struct choice VERBS[] = {
        {SQUADS_ADD, {"add", "new", "create"}},
        {SQUADS_REMOVE, {"remove", "delete", "disband"}},
        {SQUADS_JOIN, {"join"}},
        {0},
    };
    size_t length = strlen(text);
    size_t at = 0;
    for (size_t words = 0, start = 0; at < length && words < LEADING_WORDS_MAX;) {
        struct phrase word;
        if ((character_is_blank(utf8_take(text, length, &at)) || at == length) &&
            phrase_split(&word, &text[start], at - start)) {
            struct reading reading = choice_read(VERBS, phrase_rest(&word, 0));
            if (reading.outcome == READING_UNDERSTOOD) {
                *verb = (enum squads_verb)reading.value;
                return &text[at];
            }
            words += word.count;
            start = at;
        }
    }
    return NULL;
}

static json_t *run_teams(const struct interaction *interaction, const struct phrase *words)
{
    static const struct choice ZONES[] = {
        {0,
         {"by timezone", "by timezones", "by time zone", "by time zones", "by zone", "by tz",
          "timezone", "timezones"}},
        {0},
    };
    static const char *const UNITS[] = {"teams", NULL};
    enum squads_verb verb = SQUADS_ADD;
    const char *rest = find_verb(interaction->text, &verb);
    struct reading on = typed_switch(phrase_rest(words, 1));
    if (rest != NULL) {
        return squads_edit(interaction, verb, rest);
    }
    if (is_one_of(ZONES, phrase_rest(words, 1))) {
        return squads_make(interaction, SQUADS_BY_ZONE);
    }
    if (strcmp(phrase_word(words, 1), "draw") == 0) {
        int count = typed_count(phrase_rest(words, 2), UNITS);
        return count >= 2 && count <= SQUADS_MAX
                   ? squads_make(interaction, count)
                   : message_of_mrkdwn(
                         "Say how many teams, from 2 to 12, as in `/wordle teams draw 2`.");
    }
    return on.outcome == READING_UNDERSTOOD ? point_to_setting("teams", on.value, "")
                                            : show_week(interaction, &SQUADS, words, 1,
                                                        "I don't know what that means for teams.");
}

static json_t *on_show(const struct interaction *interaction)
{
    static const struct showable *const ALL[] = {&MATCH, &MATCHES, &TABLE, &SQUADS, NULL};
    for (const struct showable *const *each = ALL; *each != NULL; each++) {
        if (strcmp((*each)->action, interaction->name) == 0) {
            return show_to_channel(interaction, *each);
        }
    }
    return NULL;
}

static int choose(struct game *game, enum setting setting, const struct options *wanted)
{
    if (setting != SETTING_MATCHES && setting != SETTING_SQUADS) {
        return 0;
    }
    weeks_begin(game);
    int today = game_today(game);
    int monday = setting == SETTING_SQUADS ? squads_switch(game, wanted->squads)
                                           : week_monday(today) + WEEK_DAYS;
    return monday > today ? monday : 0;
}

/* Of a result and standings that go out together, only the first has the line. */
static bool take_morning_line(const struct game *game)
{
    const char *taken = db_printf(game->db, "squads' line %s %s", game->channel.key.team,
                                  game->channel.key.channel);
    if (!game->channel.options.squads || db_recall(game->db, taken, &(int64_t){0})) {
        return false;
    }
    db_note(game->db, taken, 1);
    return true;
}

static void begin_result(struct game *game, json_t *facts)
{
    weeks_review_champions(game);
    if (take_morning_line(game)) {
        json_object_set_new(facts, "squads_today", json_integer(game_today(game)));
    }
}

static void add_to_result(struct message *message, struct game *game,
                          const struct tallied_round *result, const json_t *facts)
{
    (void)result;
    if (json_object_get(facts, "squads_today") != NULL) {
        answers_add_morning_line(message, game, (int)json_int_at(facts, "squads_today"));
    }
}

static void add_to_standings(struct message *message, struct game *game)
{
    if (take_morning_line(game)) {
        answers_add_morning_line(message, game, game_today(game));
    }
}

static void forget(struct db *db, const struct erasure *erasure)
{
    db_matches_pass_on(db, erasure->team, erasure->user, erasure->anonymous);
    db_squads_pass_on(db, erasure->team, erasure->user, erasure->anonymous);
    db_quarters_pass_on(db, erasure->team, erasure->user, erasure->anonymous);
}

static const struct command COMMANDS[] = {
    {"match", "[@player]", "This week's match, hole by hole", .only_looks = true, .run = run_match},
    {"matches", "[last|table|out|in]",
     "The week's matches and the quarter's table, or leave the draw", .run = run_matches},
    {"match-table", "[last]", NULL, .only_looks = true, .run = run_table},
    {"teams", "[last|join NAME]", "How the teams stand, or pick yours", .run = run_teams,
     .takes_long_text = true},
    {"team", "add|remove NAME [@player…]",
     "Make teams, or all at once with `teams by timezone` or `teams draw 2`",
     .topic = HELP_ORGANISERS, .run = run_teams, .takes_long_text = true},
    {0},
};

static const struct interaction_route INTERACTIONS[] = {
    {"block_actions", SHOW_ACTION, on_show},
    {"block_actions", SQUADS_MAKE_ACTION, squads_confirm},
    {0},
};

static const struct board_offer BOARDS[] = {
    {"matches", "Matches", answers_describe_matches, BOARD_OWN_ROW_ON_HOME},
    {"match-table", "Match table", answers_describe_table, BOARD_OWN_ROW_ON_HOME},
    {"teams", "Teams", answers_describe_squads, BOARD_TOP_ON_HOME},
    {0},
};

const struct feature WEEKLY_FEATURE = {
    .commands = COMMANDS,
    .interactions = INTERACTIONS,
    .boards = BOARDS,
    .game = {.begin_result = begin_result,
             .add_to_result = add_to_result,
             .add_to_standings = add_to_standings,
             .request_for_reply = answers_request_for_reply,
             .add_to_reply = answers_add_to_reply,
             .has_mornings = weeks_are_kept,
             .post_after_golf = weeks_turn,
             .recount = weeks_recount,
             .choose = choose,
             .rewrite_post = weeks_rewrite_post},
    .forget = forget,
};
