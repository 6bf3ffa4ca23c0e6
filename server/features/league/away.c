/* `/wordle away` and `/wordle back`. The channel hears only of what is done for another. */
#include <stdio.h>
#include <string.h>

#include "core/text/typed_day.h"
#include "db/golf/cups.h"
#include "db/golf/leaves.h"
#include "db/golf/reminders.h"
#include "db/golf/shares.h"
#include "server/features/league/commands.h"
#include "server/inbound/game_action.h"
#include "server/inbound/naming.h"
#include "server/inbound/presence.h"
#include "server/slack/fields.h"

enum {
    LEAVES_AHEAD_MAX = 12
};

struct away_asked {
    struct named who;
    bool own; /* they are the reader */
    const char *days;
    bool direct;
};

struct traveller {
    const struct game *game;
    const char *player;
    struct player_leaves stored;
    int today;
    int seen;
    const char *they;
    const char *them;
};

static bool has_cup(const struct game *game)
{
    struct cup_terms terms = db_cup_terms_read(db_cup_terms_request(game->db, game->channel.key),
                                               game->channel.options.cup);
    struct period days;
    return terms.chosen != CUP_OFF || cup_terms_days(&terms, game_today(game), &days);
}

static bool has_played_in(const struct traveller *who, const struct round *round)
{
    struct db *db = who->game->db;
    const struct submission *played = NULL;
    size_t count = db_submissions_read(db_arena(db),
                                       db_submissions_request(db, who->game->channel.key), &played);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(played[i].user, who->player) == 0 &&
            round_hole_index(round, played[i].puzzle) >= 0) {
            return true;
        }
    }
    return false;
}

/* The rounds as they will be if every day from today is played. */
static struct timeline look_ahead(const struct traveller *who)
{
    struct timeline ahead = who->game->timeline;
    int first = who->today > ahead.announced_through ? who->today : ahead.announced_through + 1;
    size_t room = ahead.day_count + AWAY_DAYS_MAX;
    struct day_list days = {db_new(who->game->db, room, sizeof(int)), 0};
    for (; days.count < ahead.day_count; days.count++) {
        days.days[days.count] = ahead.days[days.count];
    }
    day_list_set(&days, first, first + AWAY_DAYS_MAX - 1, true);
    ahead.days = days.days;
    ahead.day_count = days.count;
    ahead.rounds = db_new(who->game->db, room, sizeof *ahead.rounds);
    timeline_plan(&ahead);
    return ahead;
}

static bool is_away_in(const struct traveller *who, const struct round *round)
{
    bool away = false;
    for (int i = 0; i < round->hole_count; i++) {
        away = away || (round->holes[i] >= who->today &&
                        away_on(who->stored.leaves, who->stored.count, round->holes[i]));
    }
    return away;
}

static bool is_excused(const struct traveller *who, const struct round *round)
{
    return away_excuses(who->stored.leaves, who->stored.count, round->holes,
                        (size_t)round->hole_count) &&
           !has_played_in(who, round);
}

/* `last` is their last day away. Only a round whose first puzzle is out can fail to be excused. */
static void add_cup(struct buffer *text, const struct traveller *who, int last)
{
    struct timeline ahead = look_ahead(who);
    const char *lead = "\n";
    bool counts = false;
    bool excused = last > who->seen;
    for (size_t i = 0; i < ahead.round_count && ahead.rounds[i].holes[0] <= who->seen; i++) {
        const struct round *round = &ahead.rounds[i];
        if (!is_away_in(who, round)) {
            continue;
        }
        excused = is_excused(who, round) || last > round->last_day;
        if (!is_excused(who, round)) {
            bool began = round->holes[0] <= who->today && game_is_hole(who->game, round->holes[0]);
            buffer_printf(text, "%sThe round that %s on ", lead, began ? "began" : "begins");
            days_add(text, round->holes[0], round->holes[0], who->today);
            buffer_printf(text, " still counts in the Cup%s.",
                          began ? "" : ", since its first puzzle is already out");
            lead = " ";
            counts = true;
        }
    }
    if (excused) {
        buffer_printf(text, "%sIf %s miss %s, it won't count against %s%s.", lead, who->they,
                      counts ? "the whole of a later one" : "a whole round", who->them,
                      counts ? "" : " in the Cup");
    }
}

static json_t *finish(struct message *message, const struct game *game, bool direct)
{
    message_end_line(message, LINE_MRKDWN);
    if (direct) {
        message_printf(message, LINE_SMALL, "In <#%s>, where you last played.",
                       game->channel.key.channel);
    }
    return message_finish(message);
}

/* The runs of days away from today on. Returns the last day, or -1 if there is none. */
static int add_days(struct buffer *text, const struct traveller *who)
{
    int last = -1;
    int horizon = days_a_year_ahead(who->today) + AWAY_DAYS_MAX;
    for (int day = who->today; day <= horizon; day++) {
        int first = day;
        while (day <= horizon && away_on(who->stored.leaves, who->stored.count, day)) {
            day++;
        }
        if (day > first) {
            buffer_add(text, last < 0 ? "*" : " and *");
            last = day - 1;
            days_add(text, first, last, who->today);
            buffer_add(text, "*");
        }
    }
    return last;
}

/* What the player's stored days away mean for them. */
static json_t *answer_plans(const struct game *game, const struct away_asked *asked)
{
    const char *player = asked->who.player;
    bool own = asked->own;
    struct traveller who = {
        .game = game,
        .player = player,
        .stored = db_leaves_of(game->db, game->channel.key, player),
        .today = game_today(game),
        .seen = away_seen(&game->timeline, game->now, game->channel.options.early),
        .they = own ? "you" : "they",
        .them = own ? "you" : "them",
    };
    const char *mention = db_printf(game->db, "<@%s>", player);
    struct message message = {0};
    struct buffer *text = &message.line;
    buffer_printf(text, "🌴 %s%s away ", own ? "You" : mention, own ? "'re" : " is");
    int last = add_days(text, &who);
    if (last < 0) {
        buffer_clear(text);
        if (own) {
            buffer_add(text,
                       "You have no time away planned. To keep your streak through a holiday, "
                       "type `/wordle away next week` or `/wordle away 4-15 Jan`.");
        } else {
            buffer_printf(text, "%s has no time away planned.", mention);
        }
        return finish(&message, game, asked->direct);
    }
    buffer_printf(text,
                  ". %s streak is safe and %s get no reminders, but each hole %s miss "
                  "still scores 7.",
                  own ? "Your" : "Their", who.they, who.they);
    if (last > who.today) {
        buffer_printf(text, " `/wordle back%s` ends it early.", own ? "" : " @player");
    }
    if (has_cup(game)) {
        add_cup(text, &who, last);
    }
    return finish(&message, game, asked->direct);
}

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
    return answer_plans(game, asked);
}

static json_t *act_away(struct game_action *action, void *context)
{
    const struct away_asked *asked = context;
    struct game *game = action->game;
    if (asked->days[0] == '\0') {
        return answer_plans(game, asked);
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
    struct message message = {0};
    buffer_add(&message.line, asked->own
                                  ? "Welcome back! Your time away ends today."
                                  : db_printf(game->db, "<@%s>'s time away ends today.", player));
    return finish(&message, game, asked->direct);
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
