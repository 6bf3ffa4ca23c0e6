/* Games whose header has the score as a fraction: "#Worldle #807 (07.04.2024) 1/6 (100%)". */
#include "core/side/readers.h"

enum {
    ROW_WIDTH = 5
};

bool fraction_read_header(struct lexer *lexer, struct side_share *share)
{
    if (!side_read_title(lexer, share)) {
        return false;
    }
    side_accept_number_sign(lexer);
    return side_read_number(lexer, share);
}

static void skip_bracket(struct lexer *lexer)
{
    lexer_skip_spaces(lexer);
    if (lexer_accept(lexer, TOKEN_SIGN, '(')) {
        while (!lexer_ends_line(lexer) && !lexer_accept(lexer, TOKEN_SIGN, ')')) {
            lexer_advance(lexer);
        }
        lexer_skip_spaces(lexer);
    }
}

/* As with Wordle, a header with chat on its line needs a grid under it. */
bool fraction_read_score(struct lexer *lexer, struct side_share *share)
{
    skip_bracket(lexer);
    if (!side_read_fraction(lexer, share)) {
        return false;
    }
    skip_bracket(lexer);
    if (!share->mid_line && lexer_ends_line(lexer)) {
        return true;
    }
    size_t squares = 0;
    for (bool below = false; squares < ROW_WIDTH && lexer->token.kind != TOKEN_END &&
                             !(below && lexer->token.kind == TOKEN_WORD);
         lexer_advance(lexer)) {
        below |= lexer->token.kind == TOKEN_BREAK;
        squares = lexer->token.kind == TOKEN_EMOJI ? squares + 1 : 0;
    }
    return squares == ROW_WIDTH;
}
