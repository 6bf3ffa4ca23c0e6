/* Mending the record: reads `correct`, `void`, `unvoid`, `disqualify` and `reinstate`. */
#include "server/inbound/feature.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/side/scores.h"
#include "core/text/typed_day.h"
#include "db/golf/rounds.h"
#include "server/features/rulings/order.h"
#include "server/game/recount.h"
#include "server/game/side_clock.h"
#include "server/game/wording/amendment.h"
#include "server/game/wording/misreading.h"
#include "server/game/wording/note.h"
#include "server/inbound/naming.h"
#include "server/slack/message.h"

/* Of the buttons for days with several readings. Their value is the command in full. */
#define RETYPE_ACTION_PREFIX "correct:"

static const struct {
    const char *name;
    const char *deed;
} KINDS[RULING_KINDS] = {
    [RULING_CORRECT] = {"correct", "correct a score"},
    [RULING_VOID] = {"void", "strike or restore someone's score"},
    [RULING_UNVOID] = {"unvoid", "strike or restore someone's score"},
    [RULING_DISQUALIFY] = {"disqualify", "disqualify a player"},
    [RULING_REINSTATE] = {"reinstate", "reinstate a player"},
};

struct typed_ruling {
    enum ruling_kind kind;
    struct named_in_game named; /* its `rest` is the days */
    bool said_me;
    const char *score; /* "" if it takes none */
};

/* RULING_KINDS for any other word. */
static enum ruling_kind kind_named(const char *word)
{
    enum ruling_kind kind = 0;
    while (kind < RULING_KINDS && strcmp(KINDS[kind].name, word) != 0) {
        kind++;
    }
    return kind;
}

/* In strokes: 0 for none, or -1 if it is no score. "4/6" will do for 4. */
static int read_score(const struct side_game *side, const char *word)
{
    int score = 0;
    if (side != NULL && side_typed_score(side, word, &score)) {
        return side_strokes(side, score);
    }
    static const char SCORES[] = "123456x";
    const char *found = side == NULL && word[0] != '\0' ? strchr(SCORES, word[0]) : NULL;
    if (found != NULL && (word[1] == '\0' || strcmp(word + 1, "/6") == 0)) {
        return (int)(found - SCORES) + 1;
    }
    return word[0] == '\0' || strcmp(word, "none") == 0 ? 0 : -1;
}

/* What follows `word` and a space at the start of the text, or NULL. */
static const char *after(const char *word, const char *text)
{
    size_t length = strlen(word);
    return strncmp(text, word, length) == 0 && text[length] == ' ' ? &text[length + 1] : NULL;
}

static struct reading read_round(const struct game *game, const char *text, int *last)
{
    char *end = NULL;
    long number = strtol(text, &end, 10);
    long open = number < 1 ? 0 : number - game->timeline.announced_rounds;
    struct announced_round announced;
    if (*end != '\0' || number < 1 || open > (long)game->timeline.round_count ||
        (open < 1 && !db_announced_round(game->db, game->channel.key, (int)number, &announced))) {
        return reading_unknown(MISREAD_ROUND);
    }
    const struct round *round = open < 1 ? &announced.round : &game->timeline.rounds[open - 1];
    *last = round_last_hole(round);
    if (round->last_day >= game_today(game) && *last < game_today(game)) {
        *last = game_today(game);
    }
    return reading_understood(round->holes[0]);
}

/* The first day of what a disqualification covers. `lead` is what a choice of day must follow. */
static struct reading read_period(const struct game *game, const char *text, int *last,
                                  const char **lead)
{
    int today = game_today(game);
    if (after("round", text) != NULL) {
        return read_round(game, after("round", text), last);
    }
    const char *start = after("from", text) != NULL ? after("from", text) : after("since", text);
    struct period months = period_of_months(today, 1);
    *last = PERIOD_UNENDING;
    if (strcmp(text, "this month") == 0 ||
        period_read(start != NULL ? start : text, today, &(enum leaders_period){0}, &months)) {
        *last = start != NULL ? *last : months.last;
        return reading_understood(months.first);
    }
    struct reading first = typed_day(start != NULL ? start : "", today, DAY_PAST);
    if (start != NULL && first.outcome != READING_UNKNOWN) {
        *lead = "from ";
        return first;
    }
    first = typed_days(text, today, DAY_PAST, last);
    return first.outcome != READING_UNKNOWN ? first : reading_unknown(MISREAD_PERIOD);
}

static json_t *ask_which_day(struct db *db, const struct typed_ruling *typed,
                             const struct reading *day, const char *lead)
{
    struct message message = {0};
    buffer_add(&message.line, "Nothing has changed. ");
    buffer_add(&message.line, misreading_text(day));
    for (size_t i = 0; i < day->choice_count; i++) {
        const char *choice = day->choices[i];
        buffer_printf(&message.line, "%s `%s`%s", i > 0 ? " or" : " Do you mean", choice,
                      i + 1 == day->choice_count ? "?" : "");
        const char *command = db_printf(db, "%s <@%s> %s%s %s", KINDS[typed->kind].name,
                                        typed->named.who.player, lead, choice, typed->score);
        message_add_button(
            &message, block_button(choice, db_printf(db, RETYPE_ACTION_PREFIX "%zu", i), command));
    }
    return message_finish(&message);
}

static json_t *rule(struct game_action *action, void *context)
{
    const struct typed_ruling *typed = context;
    struct game *game = action->game;
    const char *player = typed->named.who.player;
    const struct side_game *side = typed->named.side;
    const char *days = typed->named.rest;
    /* An organiser who names themselves strikes as one; `void me` is the same for everyone. */
    if (typed->kind == RULING_VOID && days[0] == '\0' && strcmp(player, action->user) == 0 &&
        (typed->said_me || action_is_by_organiser(action) == LOOKUP_NO)) {
        return rulings_withdraw(game, side, player);
    }
    json_t *refusal = action_refusal(action, KINDS[typed->kind].deed);
    if (refusal != NULL) {
        return refusal;
    }
    int last = 0;
    const char *lead = side != NULL ? db_printf(game->db, "%s ", side->name) : "";
    struct reading first = reading_understood(0);
    if (typed->kind == RULING_DISQUALIFY) {
        first = read_period(game, days, &last, &lead);
    } else if (typed->kind != RULING_REINSTATE) {
        int today = side_today(game, side);
        first = days[0] != '\0'
                    ? typed_day(days, today, DAY_PAST)
                    : reading_understood(typed->kind == RULING_CORRECT ? today : RULING_OPEN_DAY);
        last = first.value;
    }
    if (first.outcome != READING_UNDERSTOOD) {
        return ask_which_day(game->db, typed, &first, lead);
    }
    return order_place(action, &(struct ruling_order){typed->kind,
                                                      action->user,
                                                      player,
                                                      {first.value, last},
                                                      read_score(side, typed->score),
                                                      side});
}

static json_t *refuse_score(const struct phrase *words, const struct side_game *side)
{
    if (side == NULL) {
        return command_correct(words, "The score comes last, and is 1 to 6, `X` or `none`.");
    }
    struct message message = {0};
    buffer_printf(&message.line, "The score comes last, and in %s it is ", side->title);
    if (side->unit == NULL) {
        buffer_add(&message.line, "a time such as `1:37`");
    } else {
        int worst = side_score_of(side, side_strokes(side, side->worst) - side->worst_is_loss);
        buffer_printf(&message.line, "the %s, from %d to %d%s", side->units, side->best, worst,
                      side->worst_is_loss ? ", `X` for a loss" : "");
    }
    buffer_add(&message.line, ", or `none`.");
    return message_finish(&message);
}

static json_t *run_ruling(const struct interaction *interaction, const struct phrase *words)
{
    struct typed_ruling typed = {.kind = kind_named(phrase_word(words, 0)), .score = ""};
    json_t *refusal = game_naming_read(interaction, words, &typed.named);
    if (refusal != NULL) {
        return refusal;
    }
    typed.said_me = strcmp(phrase_word(words, typed.named.who.end - 1), "me") == 0;
    char *rest = typed.named.rest;
    char score[PHRASE_SIZE];
    if (typed.kind == RULING_CORRECT) {
        char *last = strrchr(rest, ' ') != NULL ? strrchr(rest, ' ') : rest;
        (void)snprintf(score, sizeof score, "%s", last + (last != rest));
        *last = '\0';
        typed.score = score;
        if (score[0] == '\0' || read_score(typed.named.side, score) < 0) {
            return refuse_score(words, typed.named.side);
        }
    } else if (typed.kind >= RULING_DISQUALIFY && typed.named.side != NULL) {
        return command_correct(words, "A disqualification is from golf, and takes no side game.");
    } else if (typed.kind == RULING_DISQUALIFY && rest[0] == '\0') {
        return command_correct(
            words, "Say for when: a day, a run of days, a month, `round 12` or `from DAY`.");
    } else if (typed.kind == RULING_REINSTATE && rest[0] != '\0') {
        return command_correct(words,
                               "Name only the player: all their disqualifications are undone.");
    }
    return action_run(interaction, NULL, rule, &typed);
}

static json_t *on_retype(const struct interaction *interaction)
{
    struct phrase words;
    if (interaction->key.channel != NULL &&
        phrase_split(&words, interaction->text, strlen(interaction->text)) &&
        kind_named(phrase_word(&words, 0)) != RULING_KINDS) {
        json_decref(run_ruling(interaction, &words)); /* the action has answered */
    }
    return NULL;
}

struct pressed {
    int puzzle;
    int64_t sent_at;
    const char *thread_ts;
};

static json_t *act_count(struct game_action *action, void *context)
{
    const struct pressed *pressed = context;
    return rulings_count(action->game, action->user, pressed->puzzle, pressed->sent_at,
                         pressed->thread_ts);
}

/* The button on a note that counts its share after all. */
static json_t *on_count(const struct interaction *interaction)
{
    struct phrase value;
    struct pressed pressed = {0};
    if (interaction->key.channel == NULL ||
        !phrase_split(&value, interaction->text, strlen(interaction->text))) {
        return NULL;
    }
    long puzzle = strtol(phrase_word(&value, 0), NULL, 10);
    const char *sent = phrase_word(&value, 1);
    if (puzzle < 0 || puzzle > PUZZLE_MAX || !ts_parse(sent, strlen(sent), &pressed.sent_at)) {
        return NULL;
    }
    const char *thread = phrase_word(&value, 2);
    pressed.puzzle = (int)puzzle;
    pressed.thread_ts = ts_parse(thread, strlen(thread), &(int64_t){0}) ? thread : NULL;
    return action_run(interaction, NULL, act_count, &pressed);
}

#define FOR_ORGANISERS .topic = HELP_ORGANISERS, .run = run_ruling

static const struct command COMMANDS[] = {
    {"void", "@player [DAY]", "strike a score that was a mistake", FOR_ORGANISERS},
    {"void", "me", "withdraw today's score; a new one counts if it is no better",
     .topic = HELP_PERSONAL, .run = run_ruling},
    {"unvoid", "@player [DAY]", "bring a struck score back", FOR_ORGANISERS},
    {"correct", "@player [DAY] SCORE", "set a score (1 to 6, X or none) for any day",
     FOR_ORGANISERS},
    {"disqualify", "@player PERIOD", "take a player out for some days, a month or a round",
     FOR_ORGANISERS},
    {"reinstate", "@player", "end a player's disqualification", FOR_ORGANISERS},
    {0},
};

static const struct interaction_route INTERACTIONS[] = {
    {"block_actions", NOTE_COUNT_ACTION, on_count},
    {"block_actions", RETYPE_ACTION_PREFIX, on_retype},
    {"block_actions", CONFIRM_ACTION, order_confirm_button},
    {"block_actions", CANCEL_ACTION, order_cancel_button},
    {0},
};

static const struct job_kind *const JOBS[] = {&RULING_JOB, &RECOUNT_JOB, NULL};

const struct feature RULINGS_FEATURE = {.commands = COMMANDS,
                                        .interactions = INTERACTIONS,
                                        .jobs = JOBS,
                                        .game.rewrite_post = amendment_rewrite};
