/* LinkedIn's games: the time follows the header's bar, or else the header or its line. */
#include "core/side/readers.h"

bool linkedin_read_header(struct lexer *lexer, struct side_share *share)
{
    if (lexer->token.kind != TOKEN_DIGITS) {
        return side_read_header(lexer, share);
    }
    /* "648. Zip |", unlike an item of a list, has nothing else before its time. */
    if (!side_read_number(lexer, share) || !lexer_accept(lexer, TOKEN_SIGN, '.')) {
        return false;
    }
    lexer_skip_spaces(lexer);
    return side_read_title(lexer, share) &&
           (lexer_ends_line(lexer) || token_is(lexer->token, TOKEN_SIGN, '|'));
}

bool linkedin_read_score(struct lexer *lexer, struct side_share *share)
{
    /* Without the bar, words make it chat: "Zip #648 after lunch at 12:30?" */
    bool has_bar = false;
    for (; !lexer_ends_line(lexer) && lexer->token.kind != TOKEN_DIGITS; lexer_advance(lexer)) {
        struct token token = lexer->token;
        has_bar |= token_is(token, TOKEN_SIGN, '|');
        if (token_is(token, TOKEN_SIGN, '#') ||
            (!has_bar && (token.kind == TOKEN_WORD || token_is(token, TOKEN_SIGN, '?')))) {
            return false;
        }
    }
    bool in_doubt = share->mid_line && lexer_ends_line(lexer);
    side_skip_blanks(lexer);
    while (lexer->token.kind == TOKEN_SPACE || lexer->token.kind == TOKEN_EMOJI ||
           lexer->token.kind == TOKEN_SIGN) {
        lexer_advance(lexer);
    }
    /* Under a sentence, only the game's emoji tells a score from an appointment. */
    return side_read_time(lexer, share) && (has_bar || lexer->token.kind == TOKEN_EMOJI ||
                                            !(in_doubt || token_is(lexer->token, TOKEN_SIGN, '?')));
}
