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

/* The first of its holes for which the Cup would leave the round out, or -1. */
static int excusing_hole(const struct traveller *who, const struct round *round)
{
    for (int i = 0; i < round->hole_count; i++) {
        if (away_excuses(who->stored.leaves, who->stored.count, round->holes, (size_t)i + 1)) {
            return round->holes[i];
        }
    }
    return -1;
}

static void add_round(struct buffer *text, const struct traveller *who, const struct round *round)
{
    int first = round->holes[0];
    int excusing = excusing_hole(who, round);
    buffer_add(text, game_is_hole(who->game, first) && first <= who->today
                         ? " The round that began on "
                         : " A round that begins on ");
    days_add(text, first, first, who->today);
    if (has_played_in(who, round)) {
        buffer_printf(text, " still counts, since %s have played in it.", who->they);
    } else if (excusing < 0) {
        buffer_printf(text, " still counts, since %s could already share its first puzzle.",
                      who->they);
    } else {
        buffer_printf(text, " won't count against %s if ", who->them);
        if (excusing != first && !game_is_hole(who->game, excusing)) {
            buffer_add(text, "it has a hole on ");
            days_add(text, excusing, excusing, who->today);
            buffer_add(text, " and ");
        }
        buffer_printf(text, "%s sit it out altogether.", who->they);
    }
}

/* Those that are not over, and for which nothing that is typed now changes the Cup. */
static void add_rounds_under_way(struct buffer *text, const struct traveller *who)
{
    struct timeline ahead = look_ahead(who);
    for (size_t i = 0; i < ahead.round_count && ahead.rounds[i].holes[0] <= who->seen; i++) {
        if (ahead.rounds[i].last_day >= who->today) {
            add_round(text, who, &ahead.rounds[i]);
        }
    }
}

/* `last` is their last day away. */
static void add_cup(struct buffer *text, const struct traveller *who, int last)
{
    if (!has_cup(who->game)) {
        return;
    }
    buffer_add(text, "\n*The Cup:*");
    add_rounds_under_way(text, who);
    buffer_add(text, " A round that begins on ");
    days_add(text, who->seen + 1, who->seen + 1, who->today);
    if (last > who->seen) {
        buffer_printf(text,
                      " or later won't count against %s if it has a hole while %s're away "
                      "and %s sit it out altogether.",
                      who->them, who->they, who->they);
    } else {
        buffer_add(text, " or later counts as usual.");
    }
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

json_t *away_answer_plans(const struct game *game, const char *player, bool own)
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
            buffer_add(text, "You have no days away ahead. Try `/wordle away until friday` or "
                             "`/wordle away 4 Jan to 15 Jan`.");
        } else {
            buffer_printf(text, "%s has no days away ahead.", mention);
        }
        return message_finish(&message);
    }
    buffer_printf(text, ": no reminders, and %s streak is safe. Holes that %s miss still cost 7.",
                  own ? "your" : "their", who.they);
    if (last > who.today) {
        buffer_printf(text, " `/wordle back%s` ends it.", own ? "" : " @player");
    }
    add_cup(text, &who, last);
    return message_finish(&message);
}

json_t *away_answer_back(const struct game *game, const char *player, bool own)
{
    struct traveller who = load(game, player, own);
    struct message message = {0};
    struct buffer *text = &message.line;
    buffer_add(text, own ? "Welcome back! From " : "From ");
    days_add(text, who.today + 1, who.today + 1, who.today);
    buffer_printf(text, " %s no days away.",
                  own ? "you have" : db_printf(game->db, "<@%s> has", player));
    add_cup(text, &who, who.today);
    return message_finish(&message);
}
