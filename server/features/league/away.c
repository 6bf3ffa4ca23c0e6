/* `/wordle away` and `/wordle back` (F8). They are the player's own affair: no post. */
#include <string.h>

#include "core/text/typed_day.h"
#include "db/golf/leaves.h"
#include "server/features/league/commands.h"
#include "server/features/league/days.h"
#include "server/inbound/hearing.h"

enum {
    LEAVES_AHEAD_MAX = 12
};

static const char UNTIL[] = "until ";

static struct player_leaves load(const struct hearing *hearing)
{
    return db_leaves_of(hearing->game->db, hearing->game->channel.key, hearing->user);
}

static int seen_now(const struct game *game)
{
    return away_seen(&game->timeline, game->now, game->channel.options.early);
}

/* Ends those of the player's leaves that have a day from `first` to `last`. Returns how many. */
static int end_leaves(struct hearing *hearing, int first, int last)
{
    struct game *game = hearing->game;
    struct player_leaves own = load(hearing);
    int ended = 0;
    for (size_t i = 0; i < own.count; i++) {
        struct leave leave = own.leaves[i];
        if (away_lies_ahead(&leave, game_today(game)) && leave.first_day <= last &&
            leave.last_day >= first) {
            leave.back_day = game_today(game) + 1;
            leave.back_seen = seen_now(game);
            db_leave_end(game->db, game->channel.key, hearing->user, &leave);
            ended++;
        }
    }
    return ended;
}

/* Returns how many leaves lie ahead. `text` may be NULL. */
static int add_plans(struct buffer *text, const struct hearing *hearing)
{
    struct player_leaves own = load(hearing);
    int today = game_today(hearing->game);
    int count = 0;
    for (size_t i = 0; i < own.count; i++) {
        const struct leave *leave = &own.leaves[i];
        bool ahead = away_lies_ahead(leave, today);
        count += ahead;
        if (ahead && text != NULL) {
            buffer_add(text, count == 1 ? "🌴 You're away *" : " and *");
            days_add(text, leave->first_day, leave->last_day, today);
            buffer_add(text, "*");
        }
    }
    return count;
}

static json_t *show(const struct hearing *hearing)
{
    struct message message = {0};
    if (add_plans(&message.line, hearing) == 0) {
        return message_of_mrkdwn("You have no days away ahead. Try `/wordle away until friday` or "
                                 "`/wordle away 4 Jan to 15 Jan`.");
    }
    buffer_add(&message.line,
               ": no reminders, and your streak is safe. Holes that you miss still cost 7, but the "
               "Cup leaves those rounds out, unless you could already play their first hole when "
               "you told me. `/wordle back` ends it.");
    return message_finish(&message);
}

/* Why these days cannot be taken, or NULL. */
static const char *find_fault(const struct hearing *hearing, int first, int last)
{
    int today = game_today(hearing->game);
    if (last <= today) {
        return "Time away begins tomorrow at the earliest.";
    }
    if (last - first >= AWAY_DAYS_MAX) {
        return db_printf(hearing->game->db, "That is %d days, and you can be away for up to %d.",
                         last - first + 1, AWAY_DAYS_MAX);
    }
    if (first > days_a_year_ahead(today)) {
        return "Time away must begin within a year.";
    }
    return add_plans(NULL, hearing) >= LEAVES_AHEAD_MAX
               ? "You have as many trips planned as I keep. `/wordle back` clears them."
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

static json_t *hear_away(struct hearing *hearing, void *context)
{
    const char *typed = context;
    if (typed[0] == '\0') {
        return show(hearing);
    }
    struct game *game = hearing->game;
    int today = game_today(game);
    const char *end = after_until(typed);
    int last = 0;
    struct reading day = end != NULL ? typed_day(end, today, DAY_FUTURE)
                                     : typed_days(typed, today, DAY_FUTURE, &last);
    if (day.outcome != READING_UNDERSTOOD) {
        return days_misread(&day, AWAY_ACTION, end != NULL ? UNTIL : "");
    }
    struct leave leave = {
        .first_day = end == NULL && day.value > today ? day.value : today + 1,
        .last_day = end != NULL ? day.value : last,
        .seen = seen_now(game),
    };
    const char *fault = find_fault(hearing, leave.first_day, leave.last_day);
    if (fault != NULL) {
        return days_misread(&(struct reading){.reason = fault}, AWAY_ACTION, "");
    }
    end_leaves(hearing, leave.first_day, leave.last_day);
    db_leave_add(game->db, game->channel.key, hearing->user, &leave);
    return show(hearing);
}

static json_t *hear_back(struct hearing *hearing, void *context)
{
    (void)context;
    return message_of_mrkdwn(end_leaves(hearing, 0, INT_MAX) > 0
                                 ? "Welcome back! From tomorrow you have no days away."
                                 : "Nothing to change: you have no days away ahead.");
}

json_t *away_command(const struct interaction *interaction, const struct phrase *words)
{
    return hearing_hold(interaction, NULL, hear_away, (void *)phrase_rest(words, 1));
}

json_t *away_button(const struct interaction *interaction)
{
    return hearing_hold(interaction, NULL, hear_away, (void *)interaction->text);
}

json_t *back_command(const struct interaction *interaction, const struct phrase *words)
{
    return words->count > 1 ? command_correct(words, "That ends your time away from tomorrow.")
                            : hearing_hold(interaction, NULL, hear_back, NULL);
}
