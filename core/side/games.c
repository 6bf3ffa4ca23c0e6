#include "core/side/games.h"

#include <stdio.h>

#include "core/side/readers.h"
#include "core/text/typed.h"

_Static_assert(2 + SIDE_GAME_COUNT <= PHRASE_MAX_WORDS, "`set games` can name every game");

#define TIMED .best = 1, .worst = SIDE_SECONDS_MAX
#define LINKEDIN                                                                                   \
    TIMED, .on_linkedin = true, .read_header = linkedin_read_header,                               \
           .read_score = linkedin_read_score
#define FRACTION                                                                                   \
    .worst_is_loss = true, .read_header = fraction_read_header, .read_score = fraction_read_score

/* clang-format off */
const struct side_game SIDE_GAMES[] = {
    {"connections", "Connections", "🧩", "jigsaw", {2023, 6, 12}, "mistake", "mistakes",
     0, CONNECTIONS_MISTAKES_MAX, .worst_is_loss = true, .other_word = "puzzle",
     .read_header = connections_read_header, .read_score = connections_read_score},
    {"strands", "Strands", "🧵", "thread", {2024, 3, 4}, "hint", "hints", 0, STRANDS_HINTS_MAX,
     .read_header = side_read_header, .read_score = strands_read_score},
    /* Before the Mini, or a list of both would read as `mini sudoku`, which is one game. */
    {"sudoku", "Mini Sudoku", "✏️", "pencil2", {2025, 8, 12}, LINKEDIN},
    {"mini", "The Mini", "📰", "newspaper", TIMED, .read_header = mini_read},
    {"queens", "Queens", "👑", "crown", {2024, 5, 1}, LINKEDIN},
    {"tango", "Tango", "🌗", "last_quarter_moon", {2024, 10, 8}, LINKEDIN},
    {"zip", "Zip", "🏁", "checkered_flag", {2025, 3, 18}, LINKEDIN},
    {"crossclimb", "Crossclimb", "🪜", "ladder", {2024, 5, 1}, LINKEDIN},
    {"worldle", "Worldle", "🌍", "earth_africa", {2022, 1, 22}, "guess", "guesses", 1, 7, FRACTION},
    {"tradle", "Tradle", "🚢", "ship", {2022, 3, 7}, "guess", "guesses", 1, 7, FRACTION},
    {"waffle", "Waffle", "🧇", "waffle", {2022, 1, 22}, "swap left", "swaps left", 5, -1, FRACTION},
};
/* clang-format on */

const struct side_game *side_game_named(const char *name)
{
    for (size_t i = 0; name != NULL && i < SIDE_GAME_COUNT; i++) {
        if (strcmp(SIDE_GAMES[i].name, name) == 0) {
            return &SIDE_GAMES[i];
        }
    }
    return NULL;
}

size_t side_game_at(const struct phrase *words, size_t index, const struct side_game **game)
{
    size_t last = index + (strcmp(phrase_word(words, index), "the") == 0);
    last += strcmp(phrase_word(words, last), "mini") == 0 &&
            strcmp(phrase_word(words, last + 1), "sudoku") == 0;
    *game = side_game_named(phrase_word(words, last));
    return *game != NULL ? last + 1 - index : 0;
}

const struct side_game *side_game_among(const struct phrase *words, size_t first,
                                        char rest[static PHRASE_SIZE])
{
    const struct side_game *game = NULL;
    size_t length = 0;
    rest[0] = '\0';
    for (size_t i = first; i < words->count; i++) {
        size_t taken = game == NULL ? side_game_at(words, i, &game) : 0;
        if (taken > 0) {
            i += taken - 1;
        } else {
            length += (size_t)snprintf(rest + length, PHRASE_SIZE - length, "%s%s",
                                       length > 0 ? " " : "", phrase_word(words, i));
        }
    }
    return game;
}

static struct reading refuse(void)
{
    struct reading refusal = reading_unknown(MISREAD_VALUE);
    for (size_t i = 0; i < SIDE_GAME_COUNT; i++) {
        reading_offer(&refusal, SIDE_GAMES[i].name);
    }
    return refusal;
}

/* False if a word is no game's name, or none is. */
static bool mark_named(const char *typed, bool chosen[SIDE_GAME_COUNT])
{
    bool any = false;
    for (struct lexer lexer = lexer_start(typed, strlen(typed)); lexer.token.kind != TOKEN_END;) {
        struct token token = lexer.token;
        const struct side_game *game = side_game_named(token.word);
        lexer_advance(&lexer);
        lexer_skip_spaces(&lexer);
        if (token_is_word(token, "mini") && token_is_word(lexer.token, "sudoku")) {
            continue;
        }
        if (game != NULL) {
            chosen[game - SIDE_GAMES] = any = true;
        } else if (token.kind != TOKEN_SIGN && !token_is_word(token, "and") &&
                   !token_is_word(token, "the")) {
            return false;
        }
    }
    return any;
}

struct reading side_names_read(const char *typed, struct side_names *names)
{
    struct phrase phrase;
    const char *words = phrase_split(&phrase, typed, strlen(typed)) ? phrase_rest(&phrase, 0) : "";
    struct reading on = typed_switch(words);
    bool all = strcmp(words, "all") == 0;
    bool none = strcmp(words, "none") == 0 || (on.outcome == READING_UNDERSTOOD && !on.value);
    bool chosen[SIDE_GAME_COUNT] = {0};
    if (!all && !none && !mark_named(words, chosen)) {
        return refuse();
    }
    *names = side_names_of(NULL);
    size_t length = 0;
    for (size_t i = 0; i < SIDE_GAME_COUNT; i++) {
        if (all || chosen[i]) {
            length += (size_t)snprintf(names->text + length, sizeof names->text - length, "%s%s",
                                       length > 0 ? " " : "", SIDE_GAMES[i].name);
        }
    }
    return reading_understood(0);
}

struct side_names side_names_of(const char *text)
{
    struct side_names names;
    (void)snprintf(names.text, sizeof names.text, "%s", text != NULL ? text : "none");
    return names;
}

bool side_names_have(const struct side_names *names, const struct side_game *game)
{
    for (const char *at = names->text; *at != '\0'; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        if (length == strlen(game->name) && memcmp(at, game->name, length) == 0) {
            return true;
        }
        at += length;
    }
    return false;
}

bool side_names_have_any(const struct side_names *names)
{
    return strcmp(names->text, "none") != 0;
}
