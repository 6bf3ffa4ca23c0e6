/* A header, and rows of four squares until four groups or four mistakes. */
#include "core/side/readers.h"
#include "core/text/emoji.h"

enum {
    ROW_WIDTH = 4,
    REMARK_TOKENS_MAX = 24,
    ALL_GROUPS = 0xF,
    FOREIGN = 0x10, /* a colour that the game never uses */
};

struct connections_grid {
    unsigned groups; /* a bit for each colour found */
    int mistakes;
    bool spoilt;
};

/* A bit for its colour, or 0 if it is no square. */
static unsigned colour_of(struct token token)
{
    switch (token.kind == TOKEN_EMOJI ? token.value : EMOJI_NONE) {
    case EMOJI_YELLOW_SQUARE:
        return 1;
    case EMOJI_GREEN_SQUARE:
        return 2;
    case EMOJI_BLUE_SQUARE:
        return 4;
    case EMOJI_PURPLE_SQUARE:
        return 8;
    case EMOJI_BLACK_SQUARE:
    case EMOJI_WHITE_SQUARE:
    case EMOJI_ORANGE_SQUARE:
    case EMOJI_RED_SQUARE:
    case EMOJI_BROWN_SQUARE:
        return FOREIGN;
    default:
        return 0;
    }
}

/* People add words to the first line, or lose it. */
bool connections_read_header(struct lexer *lexer, struct side_share *share)
{
    share->nameless = token_is_word(lexer->token, "puzzle");
    if (share->nameless ? share->mid_line : !side_read_title(lexer, share)) {
        return false;
    }
    bool other_edition = false;
    struct lexer ahead = *lexer;
    for (size_t i = 0; i < REMARK_TOKENS_MAX && !token_is_word(ahead.token, "puzzle") &&
                       !token_is(ahead.token, TOKEN_SIGN, '#') && !lexer_ends_line(&ahead);
         i++, lexer_advance(&ahead)) {
        other_edition |= token_is_word(ahead.token, "sports");
    }
    side_skip_blanks(&ahead);
    if (lexer_accept_word(&ahead, "puzzle")) {
        *lexer = ahead;
    }
    side_skip_blanks(lexer);
    bool found = side_accept_number_sign(lexer) && side_read_number(lexer, share);
    share->day = other_edition ? -1 : share->day;
    return found;
}

static bool has_ended(const struct connections_grid *grid)
{
    return grid->groups == ALL_GROUPS || grid->mistakes == CONNECTIONS_MISTAKES_MAX;
}

static void add_row(struct connections_grid *grid, unsigned colours)
{
    bool is_group = (colours & (colours - 1)) == 0;
    grid->spoilt |=
        has_ended(grid) || (colours & FOREIGN) != 0 || (is_group && (grid->groups & colours) != 0);
    if (is_group) {
        grid->groups |= colours;
    } else {
        grid->mistakes++;
    }
}

/*
 * Squares that touch, or that all stand apart: rows, if breaks are missing, or else fewer than a
 * row as decoration. Returns how many.
 */
static size_t read_run(struct lexer *lexer, struct connections_grid *grid)
{
    size_t length = 0;
    unsigned colours = 0;
    bool spaced = true;
    while (colour_of(lexer->token) != 0) {
        colours |= colour_of(lexer->token);
        lexer_advance(lexer);
        spaced = spaced && lexer_skip_spaces(lexer);
        if (++length % ROW_WIDTH == 0) {
            add_row(grid, colours);
            colours = 0;
        }
    }
    grid->spoilt |= length > ROW_WIDTH && length % ROW_WIDTH != 0;
    return length;
}

/* Whether one more row stands right under a grid that has ended. */
static bool goes_on(struct lexer *lexer)
{
    struct connections_grid more = {0};
    lexer_skip_spaces(lexer);
    lexer_accept(lexer, TOKEN_BREAK, 0);
    return read_run(lexer, &more) == ROW_WIDTH && !more.spoilt;
}

bool connections_read_score(struct lexer *lexer, struct side_share *share)
{
    struct connections_grid grid = {0};
    while (!has_ended(&grid) && !grid.spoilt && lexer->token.kind != TOKEN_END) {
        if (colour_of(lexer->token) != 0) {
            read_run(lexer, &grid);
        } else if (lexer_accept(lexer, TOKEN_SIGN, '#')) {
            grid.spoilt = lexer->token.digits > 1; /* another game's number */
        } else {
            lexer_advance(lexer);
        }
    }
    share->score = grid.mistakes;
    return has_ended(&grid) && !grid.spoilt && !goes_on(lexer);
}
