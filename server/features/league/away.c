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
#include "server/inbound/presence.h"
#include "server/slack/direct.h"

enum {
    LEAVES_AHEAD_MAX = 12
};

struct away_asked {
    struct named who;
    bool own;
    const char *days;
    bool direct;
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
        return "Today's Wordle is already played, so time away can start tomorrow.";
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
        struct message message = {0};
        buffer_printf(&message.line, "Nothing has changed. %s", fault);
        if (last == today && asked->own) {
            command_add_button(&message, "I'm away tomorrow", "away tomorrow");
        }
        return message_finish(&message);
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
    return away_answer_plans(game, player, asked->own, asked->direct);
}

static json_t *act_away(struct game_action *action, void *context)
{
    const struct away_asked *asked = context;
    struct game *game = action->game;
    if (asked->days[0] == '\0') {
        return away_answer_plans(game, asked->who.player, asked->own, asked->direct);
    }
    int last = 0;
    struct reading first = typed_days(asked->days, game_today(game), DAY_FUTURE, &last);
    if (first.outcome != READING_UNDERSTOOD) {
        return days_misread(
            &first, asked->own ? "away" : db_printf(game->db, "away <@%s>", asked->who.player));
    }
    return take_days(action, asked, first.value, last);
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
    return away_answer_back(game, player, asked->own, asked->direct);
}

static json_t *find_channel(struct db *db, const struct interaction *interaction, void *channel)
{
    (void)snprintf(channel, SLACK_ID_SIZE, "%s", presence_channel_meant(db, interaction).channel);
    return NULL;
}

/* A direct message is about the channel where its author last played. */
static json_t *run(const struct interaction *interaction, const char *deed, action_body *act,
                   struct away_asked *asked)
{
    struct interaction there = *interaction;
    char channel[SLACK_ID_SIZE] = "";
    asked->direct = slack_is_direct(interaction->key.channel);
    if (asked->direct) {
        json_t *apology = interaction_transact(interaction, find_channel, channel);
        if (apology != NULL || channel[0] == '\0') {
            return apology;
        }
        there.key.channel = channel;
    }
    return action_run(&there, asked->own ? NULL : deed, act, asked);
}

/* Words that can be days are no name, or `away jan 4` would be about Jan. NULL, or the answer. */
static json_t *read_words(const struct interaction *interaction, const struct phrase *words,
                          struct away_asked *asked)
{
    (void)snprintf(asked->who.player, sizeof asked->who.player, "%s", interaction->user);
    asked->who.end = 1;
    bool named = phrase_mention(words, 1) != NULL || phrase_word(words, 1)[0] == '@';
    json_t *refusal = named || (words->count > 1 && !typed_days_have_shape(phrase_rest(words, 1)))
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
    if (refusal != NULL && (asked.days[0] == '@' || typed_days_have_shape(phrase_rest(words, 2)))) {
        return refusal;
    }
    json_decref(refusal); /* `away for a bit` lacks days, not a player */
    return run(interaction, "see or set another player's time away", act_away, &asked);
}

json_t *back_command(const struct interaction *interaction, const struct phrase *words)
{
    struct away_asked asked = {0};
    json_t *refusal = read_words(interaction, words, &asked);
    if (refusal != NULL) {
        return refusal;
    }
    return asked.days[0] != '\0' && strcmp(asked.days, "tomorrow") != 0
               ? message_of_mrkdwn(
                     "`/wordle back` ends your time away from tomorrow. To come "
                     "back later, name your last day away: `/wordle away until friday`.")
               : run(interaction, "end another player's time away", act_back, &asked);
}
