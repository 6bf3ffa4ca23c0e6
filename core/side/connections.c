/* A header, and rows of four squares until four groups or four mistakes. */
#include "core/shares/heading.h"
#include "core/side/readers.h"
#include "core/text/emoji.h"

enum {
    ROW_WIDTH = 4,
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

bool connections_read_header(struct lexer *lexer, struct side_share *share)
{
    if (!lexer_accept_word(lexer, share->game->name)) {
        return false;
    }
    side_skip_blanks(lexer);
    lexer_accept_word(lexer, "puzzle");
    return side_read_number(lexer, share);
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

/* Squares that touch: rows, if breaks are missing, or else fewer than a row as decoration. */
static void read_run(struct lexer *lexer, struct connections_grid *grid)
{
    size_t length = 0;
    unsigned colours = 0;
    for (; colour_of(lexer->token) != 0; lexer_advance(lexer)) {
        colours |= colour_of(lexer->token);
        if (++length % ROW_WIDTH == 0) {
            add_row(grid, colours);
            colours = 0;
        }
    }
    grid->spoilt |= length > ROW_WIDTH && length % ROW_WIDTH != 0;
}

/* Whether one more row stands right under a grid that has ended. */
static bool goes_on(struct lexer *lexer)
{
    lexer_skip_spaces(lexer);
    lexer_accept(lexer, TOKEN_BREAK, 0);
    size_t length = 0;
    unsigned colours = 0;
    for (; colour_of(lexer->token) != 0; lexer_advance(lexer)) {
        colours |= colour_of(lexer->token);
        length++;
    }
    return length == ROW_WIDTH && (colours & FOREIGN) == 0;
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
