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
    struct reading week = choice_read(WEEK, typed, row->refusal);
    settings->format.weekly = week.outcome == READING_UNDERSTOOD;
    int holes = settings->format.weekly ? week.value : typed_count(typed, row->units);
    settings->format.holes = holes;
    return holes >= row->min && holes <= row->max ? reading_understood(holes)
                                                  : reading_unknown(row->refusal);
}

static struct setting_text show_holes(const struct settings *settings)
{
    struct setting_text shown = {"week"};
    if (!settings->format.weekly) {
        (void)snprintf(shown.text, sizeof shown.text, "%d", settings->format.holes);
    }
    return shown;
}

static struct setting_wording word_holes(const struct settings *settings)
{
    static const struct setting_wording WEEKLY = {
        "A round is the played days of one week, Monday to Sunday.",
        "A week runs from Monday to Sunday, and its round ends on its last day that is not off."};
    return settings->format.weekly ? WEEKLY : (struct setting_wording){0};
}

static struct reading read_drop(struct settings *settings, const char *typed)
{
    const struct setting_row *row = &SETTING_ROWS[SETTING_DROP];
    struct reading on = typed_switch(typed);
    bool off = on.outcome == READING_UNDERSTOOD && on.value == 0;
    int drop = off ? 0 : typed_count(typed, row->units);
    settings->format.scoring.drop = drop;
    return drop >= 0 && drop <= row->max ? reading_understood(drop) : reading_unknown(row->refusal);
}

static struct setting_wording word_drop(const struct settings *settings)
{
    static const struct setting_wording SEVERAL = {
        "That many of a card's worst scores are left out of its total, but never all.",
        "A card's worst scores are struck out of its total: `/wordle settings` says how many."};
    return settings->format.scoring.drop > 1 ? SEVERAL : (struct setting_wording){0};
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
        .default_text = "America/Los_Angeles", .example = "New York",
        .meaning = "Holes close at midnight there."},

    [SETTING_MORNING] = {{"morning", "mornings"}, NUMBER(options.morning, 0, 24 * 60 - 1),
        .default_value = 8 * 60, .example = "9am", .read = read_morning, .show = show_morning,
        .meaning = "Standings and results are posted then, on the channel's clock."},

    [SETTING_HOLES] = {{"holes", "hole"}, NUMBER(format.holes, 1, ROUND_HOLES_MAX),
        .default_value = 3, .example = "9", .units = {"hole", "holes", "day", "days"},
        .refusal = "A round has a whole number of holes, from 1 to 18, or is a week.",
        .read = read_holes, .show = show_holes, .word = word_holes,
        .meaning = "A round lasts that many played days.",
        .values[1] = {"Each day is a round of its own.", NULL}},

    [SETTING_REPLIES] = {{"replies", "reply"}, CHOICE(options.replies, REPLIES),
        .default_value = REPLIES_CHANNEL, .example = "thread",
        .refusal = "A reply goes in the channel or a thread, or is a reaction or a live board.",
        .values[REPLIES_CHANNEL] = {"I answer each score in the channel.",
                                    "I answer each score in the channel."},
        .values[REPLIES_THREAD] = {"I answer each score in its thread.",
                                   "I answer each score in its thread."},
        .values[REPLIES_REACTION] = {"I answer each score with a reaction only.",
                                     "I answer each score with a reaction."},
        .values[REPLIES_BOARD] = {"I react to each score, and keep one live post for each hole.",
                                  "I react to each score, and keep one live post for each hole."}},

    [SETTING_WEEKENDS] = {{"weekends", "weekend"}, FLAG(format.weekends),
        .default_value = true, .example = "off",
        .values[true] = {"Saturday and Sunday are holes like any other day.",
                         "Saturday and Sunday are holes like any other day."},
        .values[false] = {
            "Saturday and Sunday are not holes, and Friday's post comes on Monday.",
            "Saturday and Sunday are never holes: their shares count for statistics only."}},

    [SETTING_EARLY] = {{"early"}, FLAG(options.early),
        .default_value = false, .example = "on",
        .values[true] = {"Tomorrow's puzzle counts once that date has begun anywhere on Earth.",
                         "You may share tomorrow's puzzle as soon as you have it. It goes on your "
                         "card when that day opens here."},
        .values[false] = {"Only today's puzzle counts.",
                          "Tomorrow's puzzle counts only once its day has begun here."}},

    [SETTING_LATE] = {{"late"}, FLAG(options.late),
        .default_value = false, .example = "on",
        .values[true] = {"Yesterday's puzzle still counts until the morning post is due.",
                         "Yesterday's puzzle still counts if you share it before the morning post "
                         "is due."},
        .values[false] = {"A puzzle stops counting at midnight.", NULL}},

    [SETTING_DROP] = {{"drop", "mulligans", "mulligan"},
        NUMBER(format.scoring.drop, 0, ROUND_DROP_MAX),
        .default_value = 0, .example = "1", .units = {"score", "scores", "hole", "holes"},
        .refusal = "A card can drop from 0 to 6 of its scores.",
        .read = read_drop, .word = word_drop,
        .values[0] = {"Every score on a card counts.", NULL},
        .values[1] = {"A card's worst score is left out of its total.",
                      "From the second hole on, a card's worst score is struck out of its total."}},

    [SETTING_TIES] = {{"ties", "tie", "tiebreak"}, CHOICE(format.scoring.ties, TIES_CHOICES),
        .default_value = TIES_SHARE, .example = "countback",
        .refusal = "Equal totals share a place, or are ranked by countback.",
        .values[TIES_SHARE] = {"Equal totals share a place.", NULL},
        .values[TIES_COUNTBACK] = {
            "In a result, equal totals are ranked by the last hole, then the one before.",
            "In a result, equal totals are ranked by the last hole, then the one before."}},

    [SETTING_CUP] = {{"cup", "cups"}, CHOICE(options.cup, CUP_CHOICES),
        .default_value = CUP_MONTH, .example = "quarter",
        .refusal = "A Cup lasts a month, a quarter or a year, or is off.",
        .values[CUP_MONTH] = {"Each month is a Cup.",
                              "Rounds earn points for each month's Cup: see `/wordle cup`."},
        .values[CUP_QUARTER] = {"Each quarter is a Cup.",
                                "Rounds earn points for each quarter's Cup: see `/wordle cup`."},
        .values[CUP_YEAR] = {"Each year is a Cup.",
                             "Rounds earn points for each year's Cup: see `/wordle cup`."},
        .values[CUP_OFF] = {"No new Cup begins.", NULL}},

    [SETTING_GAMES] = {{"games", "game"}, NAMES(options.games),
        .default_text = "none", .example = "connections strands", .read = read_games,
        .values[true] = {"I keep their scores too, apart from golf: see `/wordle games`.",
                         "Side games never touch a card: see `/wordle games`."},
        .values[false] = {"Other games are chat to me.", NULL}},
};
/* clang-format on */
