/* `/wordle away` and `/wordle back`. The channel hears only of what is done for another. */
#include <stdio.h>
#include <string.h>

#include "core/text/typed_day.h"
#include "db/golf/reminders.h"
#include "server/features/league/away_answer.h"
#include "server/features/league/commands.h"
#include "server/features/league/days.h"
#include "server/game/game.h"
#include "server/inbound/game_action.h"
#include "server/inbound/naming.h"

enum {
    LEAVES_AHEAD_MAX = 12
};

static const char UNTIL[] = "until ";

struct away_asked {
    struct named who;
    bool own;
    const char *days;
};

/* Ends those of the player's leaves that have a day from `first` to `last`. Returns how many. */
static int end_leaves(struct game *game, const char *player, int first, int last)
{
    struct player_leaves stored = db_leaves_of(game->db, game->channel.key, player);
    int ended = 0;
    for (size_t i = 0; i < stored.count; i++) {
        struct leave leave = stored.leaves[i];
        if (away_lies_ahead(&leave, game_today(game)) && leave.first_day <= last &&
            leave.last_day >= first) {
            leave.back_day = game_today(game) + 1;
            leave.back_seen = away_seen(&game->timeline, game->now, game->channel.options.early);
            db_leave_end(game->db, game->channel.key, player, &leave);
            ended++;
        }
    }
    return ended;
}

/* Why these days cannot be taken, or NULL. */
static const char *find_fault(const struct game *game, struct player_leaves stored, int first,
                              int last)
{
    int today = game_today(game);
    if (last < today) {
        return "Time away can't be in the past.";
    }
    if (last < first) {
        return "Today's puzzle is played already, so time away begins tomorrow at the earliest.";
    }
    if (last - first >= AWAY_DAYS_MAX) {
        return db_printf(game->db, "That is %d days, and time away can last up to %d.",
                         last - first + 1, AWAY_DAYS_MAX);
    }
    if (first > days_a_year_ahead(today)) {
        return "Time away must begin within a year.";
    }
    int ahead = 0;
    for (size_t i = 0; i < stored.count; i++) {
        ahead += away_lies_ahead(&stored.leaves[i], today);
    }
    return ahead >= LEAVES_AHEAD_MAX
               ? "That is more trips than I keep for one player. `/wordle back` clears them."
               : NULL;
}

/* The rest of "until friday" and the like, or NULL. */
static const char *after_until(const char *typed)
{
    static const char *const LEADS[] = {UNTIL, "till ", "til ", "through ", "to "};
    for (size_t i = 0; i < sizeof LEADS / sizeof *LEADS; i++) {
        if (strncmp(typed, LEADS[i], strlen(LEADS[i])) == 0) {
            return typed + strlen(LEADS[i]);
        }
    }
    return NULL;
}

static void tell(struct game_action *action, const char *event_type, const char *player,
                 const char *state, int first, int last)
{
    struct message message = {0};
    buffer_printf(&message.line, "🌴 <@%s> marked <@%s> as %s *", action->user, player, state);
    days_add(&message.line, first, last, game_today(action->game));
    buffer_add(&message.line, "*.");
    game_tell(action->game, event_type, player, message_finish(&message));
}

static json_t *take_days(struct game_action *action, const struct away_asked *asked, int first,
                         int last)
{
    struct game *game = action->game;
    const char *player = asked->who.player;
    int today = game_today(game);
    if (first <= today) {
        first = today + db_player_has_submitted(game->db, game->channel.key, player, today);
    }
    struct player_leaves stored = db_leaves_of(game->db, game->channel.key, player);
    const char *fault = find_fault(game, stored, first, last);
    if (fault != NULL) {
        return message_of_mrkdwn(db_printf(game->db, "Nothing has changed. %s", fault));
    }
    /* A leave that has begun is kept for good, so today is stored only once. */
    struct leave leave = {
        .first_day = first + (first == today && away_on(stored.leaves, stored.count, today)),
        .last_day = last,
        .seen = away_seen(&game->timeline, game->now, game->channel.options.early),
    };
    if (leave.first_day <= last) {
        end_leaves(game, player, leave.first_day, last);
        db_leave_add(game->db, game->channel.key, player, &leave);
        if (!asked->own) {
            tell(action, "player_away", player, "away", first, last);
        }
    }
    return away_answer_plans(game, player, asked->own);
}

static json_t *act_away(struct game_action *action, void *context)
{
    const struct away_asked *asked = context;
    struct game *game = action->game;
    if (asked->days[0] == '\0') {
        return away_answer_plans(game, asked->who.player, asked->own);
    }
    int today = game_today(game);
    const char *end = after_until(asked->days);
    int last = 0;
    struct reading day = end != NULL ? typed_day(end, today, DAY_FUTURE)
                                     : typed_days(asked->days, today, DAY_FUTURE, &last);
    if (day.outcome != READING_UNDERSTOOD) {
        const char *whom = asked->own ? "" : db_printf(game->db, "<@%s> ", asked->who.player);
        return days_misread(&day, AWAY_ACTION,
                            db_printf(game->db, "%s%s", whom, end != NULL ? UNTIL : ""));
    }
    return end != NULL ? take_days(action, asked, today, day.value)
                       : take_days(action, asked, day.value, last);
}

static json_t *act_back(struct game_action *action, void *context)
{
    const struct away_asked *asked = context;
    struct game *game = action->game;
    const char *player = asked->who.player;
    if (end_leaves(game, player, 0, INT_MAX) == 0) {
        return message_of_mrkdwn(
            db_printf(game->db, "Nothing to change: %s no days away after today.",
                      asked->own ? "you have" : db_printf(game->db, "<@%s> has", player)));
    }
    if (!asked->own) {
        int tomorrow = game_today(game) + 1;
        tell(action, "player_back", player, "back on", tomorrow, tomorrow);
    }
    return away_answer_back(game, player, asked->own);
}

/* Even days that the calendar lacks: only their shape is looked at. */
static bool looks_like_days(const char *typed)
{
    int last = 0;
    struct reading days = typed_days(typed, 0, DAY_FUTURE, &last);
    return after_until(typed) != NULL || days.flaw != MISREAD_DAY;
}

/* Words that can be days are no name, or `away jan 4` would be about Jan. NULL, or the answer. */
static json_t *read_words(const struct interaction *interaction, const struct phrase *words,
                          struct away_asked *asked)
{
    (void)snprintf(asked->who.player, sizeof asked->who.player, "%s", interaction->user);
    asked->who.end = 1;
    bool named = phrase_mention(words, 1) != NULL || phrase_word(words, 1)[0] == '@';
    json_t *refusal = named || (words->count > 1 && !looks_like_days(phrase_rest(words, 1)))
                          ? naming_read(interaction, words, 1, &asked->who)
                          : NULL;
    asked->own = strcmp(asked->who.player, interaction->user) == 0;
    asked->days = phrase_rest(words, asked->who.end);
    return refusal;
}

json_t *away_command(const struct interaction *interaction, const struct phrase *words)
{
    struct away_asked asked = {0};
    json_t *refusal = read_words(interaction, words, &asked);
    if (refusal != NULL && (asked.days[0] == '@' || looks_like_days(phrase_rest(words, 2)))) {
        return refusal;
    }
    json_decref(refusal); /* `away for a bit` lacks days, not a player */
    return action_run(interaction, asked.own ? NULL : "see or set another player's time away",
                      act_away, &asked);
}

json_t *away_button(const struct interaction *interaction)
{
    struct buffer typed = {0};
    struct phrase words;
    buffer_printf(&typed, "away %s", interaction->text);
    if (interaction->key.channel != NULL && phrase_split(&words, typed.bytes, typed.length)) {
        json_decref(away_command(interaction, &words)); /* the action has answered */
    }
    buffer_release(&typed);
    return NULL;
}

json_t *back_command(const struct interaction *interaction, const struct phrase *words)
{
    struct away_asked asked = {0};
    json_t *refusal = read_words(interaction, words, &asked);
    if (refusal != NULL) {
        return refusal;
    }
    return asked.days[0] != '\0'
               ? command_correct(words, "That takes no day: it ends time away from tomorrow.")
               : action_run(interaction, asked.own ? NULL : "end another player's time away",
                            act_back, &asked);
}
