/* The settings. A row is all that typing, showing, storing and exporting one needs. */
#include <stdio.h>

#include "core/golf/settings.h"
#include "core/text/typed.h"

/* These do not compile if the member of struct settings has another type. */
#define OF(member) (((struct settings *)NULL)->member)
#define AT(member) offsetof(struct settings, member)
/* clang-format off */
#define FLAG(member) SETTING_IS_FLAG, _Generic(OF(member), bool: AT(member))
#define NUMBER(member, min, max) SETTING_IS_NUMBER, _Generic(OF(member), int: AT(member)), min, max
#define CHOICE(member, list) \
    SETTING_IS_CHOICE, _Generic(OF(member), unsigned: AT(member)), .choices = (list)
#define NAMES(member) SETTING_IS_NAMES, _Generic(OF(member), struct side_names: AT(member))
#define ZONE(member) SETTING_IS_ZONE, _Generic(OF(member), const char *: AT(member))
/* clang-format on */

static struct reading read_morning(struct settings *settings, const char *typed)
{
    struct reading reading = typed_morning(typed);
    settings->options.morning = reading.value;
    return reading;
}

static struct setting_text show_morning(const struct settings *settings)
{
    struct setting_text shown;
    int minute = settings->options.morning;
    (void)snprintf(shown.text, sizeof shown.text, "%d:%02d %s", (minute / 60 + 11) % 12 + 1,
                   minute % 60, minute < 12 * 60 ? "AM" : "PM");
    return shown;
}

static struct reading read_holes(struct settings *settings, const char *typed)
{
    static const struct choice WEEK[] = {
        {7, {"week", "weekly", "weeks", "a week", "1 week", "one week"}},
        {0},
    };
    const struct setting_row *row = &SETTING_ROWS[SETTING_HOLES];
    struct reading week = choice_read(WEEK, typed);
    settings->format.weekly = week.outcome == READING_UNDERSTOOD;
    int holes = settings->format.weekly ? week.value : typed_count(typed, row->units);
    settings->format.holes = holes;
    return holes >= row->min && holes <= row->max ? reading_understood(holes)
                                                  : reading_unknown(MISREAD_VALUE);
}

static struct setting_text show_holes(const struct settings *settings)
{
    struct setting_text shown = {"week"};
    if (!settings->format.weekly) {
        (void)snprintf(shown.text, sizeof shown.text, "%d", settings->format.holes);
    }
    return shown;
}

static struct reading read_drop(struct settings *settings, const char *typed)
{
    const struct setting_row *row = &SETTING_ROWS[SETTING_DROP];
    struct reading on = typed_switch(typed);
    bool off = on.outcome == READING_UNDERSTOOD && on.value == 0;
    int drop = off ? 0 : typed_count(typed, row->units);
    settings->format.scoring.drop = drop;
    return drop >= 0 && drop <= row->max ? reading_understood(drop)
                                         : reading_unknown(MISREAD_VALUE);
}

const struct choice TIES_CHOICES[] = {
    {TIES_SHARE, {"share", "shared", "split"}},
    {TIES_COUNTBACK, {"countback", "count back", "count-back", "break"}},
    {0},
};

static struct reading read_games(struct settings *settings, const char *typed)
{
    return side_names_read(typed, &settings->options.games);
}

const struct choice CUP_CHOICES[] = {
    {CUP_MONTH, {"month", "monthly", "months", "on"}},
    {CUP_QUARTER, {"quarter", "quarterly", "quarters"}},
    {CUP_YEAR, {"year", "yearly", "years", "annual"}},
    {CUP_OFF, {"off", "none", "no"}},
    {0},
};

static const struct choice REPLIES[] = {
    {REPLIES_CHANNEL, {"channel", "channels", "in channel", "in the channel"}},
    {REPLIES_THREAD,
     {"thread", "threads", "threaded", "in thread", "in threads", "in a thread", "in the thread"}},
    {REPLIES_REACTION, {"reaction", "reactions", "react", "emoji", "emojis"}},
    {REPLIES_BOARD, {"board", "boards", "live board", "scoreboard", "leaderboard"}},
    {0},
};

/* clang-format off */
const struct setting_row SETTING_ROWS[SETTING_COUNT] = {
    [SETTING_TIMEZONE] = {{"timezone", "zone", "tz"}, ZONE(format.timezone),
        .default_text = "America/Los_Angeles", .example = "New York"},

    [SETTING_MORNING] = {{"morning", "mornings"}, NUMBER(options.morning, 0, 24 * 60 - 1),
        .default_value = 8 * 60, .example = "9am", .read = read_morning, .show = show_morning},

    [SETTING_HOLES] = {{"holes", "hole"}, NUMBER(format.holes, 1, ROUND_HOLES_MAX),
        .default_value = 3, .example = "9", .units = {"hole", "holes", "day", "days"},
        .read = read_holes, .show = show_holes},

    [SETTING_REPLIES] = {{"replies", "reply"}, CHOICE(options.replies, REPLIES),
        .default_value = REPLIES_CHANNEL, .example = "thread"},

    [SETTING_WEEKENDS] = {{"weekends", "weekend"}, FLAG(format.weekends),
        .default_value = true, .example = "off"},

    [SETTING_EARLY] = {{"early"}, FLAG(options.early), .default_value = false, .example = "on"},

    [SETTING_LATE] = {{"late"}, FLAG(options.late), .default_value = false, .example = "on"},

    [SETTING_DROP] = {{"drop", "mulligans", "mulligan"},
        NUMBER(format.scoring.drop, 0, ROUND_DROP_MAX),
        .default_value = 0, .example = "1", .units = {"score", "scores", "hole", "holes"},
        .read = read_drop},

    [SETTING_TIES] = {{"ties", "tie", "tiebreak"}, CHOICE(format.scoring.ties, TIES_CHOICES),
        .default_value = TIES_SHARE, .example = "countback"},

    [SETTING_CUP] = {{"cup", "cups"}, CHOICE(options.cup, CUP_CHOICES),
        .default_value = CUP_MONTH, .example = "quarter"},

    [SETTING_MATCHES] = {{"matches", "match"}, FLAG(options.matches),
        .default_value = false, .example = "on", .stored_as = "match_play"},

    [SETTING_SQUADS] = {{"teams", "team"}, FLAG(options.squads),
        .default_value = false, .example = "on", .stored_as = "squad_play"},

    [SETTING_GAMES] = {{"games", "game"}, NAMES(options.games),
        .default_text = "none", .example = "connections strands", .read = read_games},
};
/* clang-format on */
