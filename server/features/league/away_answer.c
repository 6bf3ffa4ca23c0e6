#include "server/features/league/away_answer.h"

#include <string.h>

#include "db/golf/cups.h"
#include "db/golf/shares.h"
#include "server/features/league/days.h"

struct traveller {
    const struct game *game;
    const char *player;
    struct player_leaves stored;
    int today;
    int seen;
    const char *they;
    const char *them;
};

static struct traveller load(const struct game *game, const char *player, bool own)
{
    return (struct traveller){
        .game = game,
        .player = player,
        .stored = db_leaves_of(game->db, game->channel.key, player),
        .today = game_today(game),
        .seen = away_seen(&game->timeline, game->now, game->channel.options.early),
        .they = own ? "you" : "they",
        .them = own ? "you" : "them",
    };
}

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

json_t *away_answer_plans(const struct game *game, const char *player, bool own, bool direct)
{
    struct traveller who = load(game, player, own);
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
        return finish(&message, game, direct);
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
    return finish(&message, game, direct);
}

json_t *away_answer_back(const struct game *game, const char *player, bool own, bool direct)
{
    struct message message = {0};
    buffer_add(&message.line, own ? "Welcome back! Your time away ends today."
                                  : db_printf(game->db, "<@%s>'s time away ends today.", player));
    return finish(&message, game, direct);
}
