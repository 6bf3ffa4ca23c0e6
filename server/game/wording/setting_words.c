#include "server/game/wording/setting_words.h"

#include "server/game/wording/misreading.h"

struct setting_words {
    const char *refusal; /* of what is not such a number, or not a choice */
    struct setting_wording values[SETTING_VALUES_MAX]; /* by settings_number() */
    struct setting_wording otherwise;
};

/* clang-format off */
static const struct setting_words SETTING_WORDS[SETTING_COUNT] = {
    [SETTING_TIMEZONE] = {.otherwise = {"Holes close at midnight there.", NULL}},

    [SETTING_MORNING] = {
        .otherwise = {"Standings and results are posted then, on the channel's clock.", NULL}},

    [SETTING_HOLES] = {
        .refusal = "A round has a whole number of holes, from 1 to 18, or is a week.",
        .values[1] = {"Each day is a round of its own.", NULL},
        .otherwise = {"A round lasts that many played days.", NULL}},

    [SETTING_REPLIES] = {
        .refusal = "A reply goes in the channel or a thread, or is a reaction or a live board.",
        .values[REPLIES_CHANNEL] = {"I answer each score in the channel.",
                                    "I answer each score in the channel."},
        .values[REPLIES_THREAD] = {"I answer each score in its thread.",
                                   "I answer each score in its thread."},
        .values[REPLIES_REACTION] = {"I answer each score with a reaction only.",
                                     "I answer each score with a reaction."},
        .values[REPLIES_BOARD] = {"I react to each score, and keep one live post for each hole.",
                                  "I react to each score, and keep one live post for each hole."}},

    [SETTING_WEEKENDS] = {
        .values[true] = {"Saturday and Sunday are holes like any other day.",
                         "Saturday and Sunday are holes like any other day."},
        .values[false] = {
            "Saturday and Sunday are not holes, and Friday's post comes on Monday.",
            "Saturday and Sunday are never holes: their shares count for statistics only."}},

    [SETTING_EARLY] = {
        .values[true] = {"Tomorrow's puzzle counts once that date has begun anywhere on Earth.",
                         "You may share tomorrow's puzzle as soon as you have it. It goes on your "
                         "card when that day opens here."},
        .values[false] = {"Only today's puzzle counts.",
                          "Tomorrow's puzzle counts only once its day has begun here."}},

    [SETTING_LATE] = {
        .values[true] = {"Yesterday's puzzle still counts until the morning post is due.",
                         "Yesterday's puzzle still counts if you share it before the morning post "
                         "is due."},
        .values[false] = {"A puzzle stops counting at midnight.", NULL}},

    [SETTING_DROP] = {
        .refusal = "A card can drop from 0 to 6 of its scores.",
        .values[0] = {"Every score on a card counts.", NULL},
        .values[1] = {"A card's worst score is left out of its total.",
                      "With the last hole, a card's worst score is struck out of its total."},
        .otherwise = {
            "That many of a card's worst scores are left out of its total, but never all.",
            "A card's worst scores are struck out of its total: `/wordle settings` says how many."}},

    [SETTING_TIES] = {
        .refusal = "Equal totals share a place, or are ranked by countback.",
        .values[TIES_SHARE] = {"Equal totals share a place.", NULL},
        .values[TIES_COUNTBACK] = {
            "In a result, equal totals are ranked by the last hole, then the one before.",
            "In a result, equal totals are ranked by the last hole, then the one before."}},

    [SETTING_CUP] = {
        .refusal = "A Cup lasts a month, a quarter or a year, or is off.",
        .values[CUP_MONTH] = {"Each month is a Cup.",
                              "Rounds earn points for each month's Cup: see `/wordle cup`."},
        .values[CUP_QUARTER] = {"Each quarter is a Cup.",
                                "Rounds earn points for each quarter's Cup: see `/wordle cup`."},
        .values[CUP_YEAR] = {"Each year is a Cup.",
                             "Rounds earn points for each year's Cup: see `/wordle cup`."},
        .values[CUP_OFF] = {"No new Cup begins.", NULL}},

    [SETTING_MATCHES] = {
        .values[true] = {"Each Monday I give every regular one opponent for the week.",
                         "You have one opponent a week, and a handicap: see `/wordle match`."},
        .values[false] = {"Nobody is given a weekly opponent.", NULL}},

    [SETTING_SQUADS] = {
        .values[true] = {"Teams play each other every week: `/wordle teams` shows or makes them.",
                         "The team with the lowest average wins the day: see `/wordle teams`."},
        .values[false] = {"No teams play each other.", NULL}},

    [SETTING_GAMES] = {
        .refusal = "Name the games to keep, as many as you like, or say all or none.",
        .values[true] = {"I keep their scores too, apart from golf: see `/wordle games`.",
                         "Side games never touch a card: see `/wordle games`."},
        .values[false] = {"Other games are chat to me.", NULL}},
};
/* clang-format on */

struct setting_wording settings_wording(const struct settings *settings, enum setting setting)
{
    static const struct setting_wording WEEKLY = {
        "A round is the played days of one week, Monday to Sunday.",
        "A week runs from Monday to Sunday, and its round ends on its last day that is not off."};
    if (setting == SETTING_HOLES && settings->format.weekly) {
        return WEEKLY;
    }
    const struct setting_words *words = &SETTING_WORDS[setting];
    int value = settings_number(settings, setting);
    bool has_own = value >= 0 && value < SETTING_VALUES_MAX && words->values[value].meaning != NULL;
    return has_own ? words->values[value] : words->otherwise;
}

const char *setting_refusal(enum setting setting, const struct reading *reading)
{
    return reading->flaw == MISREAD_VALUE ? SETTING_WORDS[setting].refusal
                                          : misreading_text(reading);
}
