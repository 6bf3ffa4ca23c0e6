#include "core/import/role.h"

#include <stdint.h>

#include "core/import/plain.h"

static const char *const WORDS[ROLE_NONE] = {
    [ROLE_OTHER] = ("average|averages|avg|mean|median|stdev|durchschnitt|schnitt|moyenne|promedio|"
                    "rank|place|position|winner|winners|leader|wins|fails|streak|par|handicap|best|"
                    "worst|lowest|highest|diff|difference|cumulative|running|remaining|left|skill|"
                    "luck|week|weekday|month|year|season|note|notes|comment|comments|answer|word|"
                    "solution|team|guild|server|course|message|bot|minimum|maximum|difficulty|"
                    "ave|low|high|spread|margin|range|winning|loser|losers|"),
    [ROLE_GUESSES] = ("guesses|guess|attempts|attempt|tries|turns|versuche|essais|intentos|"
                      "pogingen|tentativas|tentativi|"),
    [ROLE_DATE] = "date|dates|datum|fecha|data|dato|",
    [ROLE_TOTAL] = "total|totals|subtotal|sum|summe|gesamt|totaal|count|played|games|",
    [ROLE_HARD] = "hard|mode|",
    [ROLE_FAILED] = "failed|fail|failure|dnf|bust|unsolved|",
    [ROLE_SOLVED] = "solved|success|successful|completed|complete|",
    [ROLE_WON] = "won|win|status|outcome|",
    [ROLE_SCORE] = "score|scores|strokes|ergebnis|resultado|r?sultat|",
    [ROLE_RESULT] = "result|results|",
    [ROLE_POINTS] = "points|pts|punkte|puntos|",
    [ROLE_CHANNEL] = "channel|",
    [ROLE_GAME] = "game|spiel|jeu|juego|",
    [ROLE_PLAYER_ID] = "uid|",
    [ROLE_SURNAME] = "surname|last|family|",
    [ROLE_NAME] = "name|names|nickname|nom|nombre|naam|nome|namn|navn|",
    [ROLE_PERSON] = ("player|players|user|username|author|sender|member|person|who|from|golfer|"
                     "participant|contact|handle|phone|email|spieler|joueur|jugador|speler|"),
    [ROLE_PUZZLE] = "puzzle|wordle|",
    [ROLE_STAMP] = "timestamp|time|ts|created|sent|posted|submitted|",
    [ROLE_NUMBER] = "number|num|no|nr|nummer|index|day|hole|round|match|edition|",
    [ROLE_ID] = "id|",
    [ROLE_FILLER] = ("the|of|is|at|in|per|your|iso|utc|display|real|full|first|discord|slack|"
                     "daily|weekly|monthly|grand|overall|personal|group|league|golf|current|today|"
                     "todays|s|this|our|my|all|"),
};

static const char SURNAMES[] =
    "best|day|low|high|luck|hard|round|winner|leader|winslow|paris|hardin|";

static bool has(uint32_t roles, enum role role)
{
    return (roles & 1U << role) != 0;
}

static uint32_t roles_of_word(const char *word, size_t length)
{
    for (enum role role = 0; role < ROLE_NONE; role++) {
        if (plain_is_listed(WORDS[role], word, length)) {
            return 1U << role;
        }
    }
    return 1U << ROLE_NONE;
}

/* `hardmode` and `userid` are two words. */
static uint32_t roles_of_compound(const char *word, size_t length)
{
    uint32_t roles = roles_of_word(word, length);
    for (size_t first = 3; has(roles, ROLE_NONE) && first + 2 <= length; first++) {
        uint32_t both = roles_of_word(word, first) | roles_of_word(word + first, length - first);
        roles = has(both, ROLE_NONE) ? roles : both;
    }
    return roles;
}

struct heading role_read(const char *text)
{
    struct plain plain = plain_of(text);
    uint32_t roles = 0;
    bool numbered = false;
    bool may_be_name = false;
    for (const char *at = plain.text; *at != '\0';) {
        size_t length = plain_word_length(at);
        if (length > 0) {
            may_be_name = (roles & ~(1U << ROLE_FILLER)) == 1U << ROLE_NONE &&
                          plain_is_listed(SURNAMES, at, length);
        }
        roles |= length > 0 ? roles_of_compound(at, length) : (uint32_t)(*at == '#') << ROLE_NUMBER;
        numbered |= plain_is_digit(*at);
        at += length > 0 ? length : 1;
    }
    bool identifies = has(roles, ROLE_ID) || has(roles, ROLE_NUMBER);
    if (has(roles, ROLE_PERSON) && identifies && !has(roles, ROLE_NAME)) {
        roles |= 1U << ROLE_PLAYER_ID;
    }
    if (has(roles, ROLE_GAME) && identifies) {
        roles = (roles & ~(1U << ROLE_GAME)) | 1U << ROLE_NUMBER;
    }
    if (has(roles, ROLE_PUZZLE) && has(roles, ROLE_ID)) {
        roles = (roles & ~(1U << ROLE_PUZZLE)) | 1U << ROLE_NUMBER; /* perhaps a database's own */
    }
    if (has(roles, ROLE_NAME) && (has(roles, ROLE_PUZZLE) || has(roles, ROLE_NUMBER))) {
        roles |= 1U << ROLE_NONE; /* "Day name" gives way to "Player" */
    }
    struct heading heading = {.may_be_name = may_be_name && !numbered};
    while (heading.role < ROLE_NONE && (!has(roles, heading.role) || heading.role == ROLE_FILLER)) {
        heading.role++;
    }
    /* "Player 1" is somebody, and "Week 1" is not. */
    heading.is_label = heading.role != ROLE_NONE && !has(roles, ROLE_NONE) &&
                       !(numbered && (has(roles, ROLE_PERSON) || has(roles, ROLE_NAME)));
    return heading;
}
