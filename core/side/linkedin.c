/* LinkedIn's games: the time follows the header's bar, or else the header or its line. */
#include "core/shares/heading.h"
#include "core/side/readers.h"

bool linkedin_read_score(struct lexer *lexer, struct side_share *share)
{
    lexer_skip_spaces(lexer);
    bool has_bar = lexer_accept(lexer, TOKEN_SIGN, '|');
    /* Without the bar, words make it chat: "Zip #648 after lunch at 12:30?" */
    while (!lexer_ends_line(lexer) && lexer->token.kind != TOKEN_DIGITS) {
        if (token_is(lexer->token, TOKEN_SIGN, '#') ||
            (lexer->token.kind == TOKEN_WORD && !has_bar)) {
            return false;
        }
        lexer_advance(lexer);
    }
    side_skip_blanks(lexer);
    while (lexer->token.kind == TOKEN_SPACE || lexer->token.kind == TOKEN_EMOJI ||
           lexer->token.kind == TOKEN_SIGN) {
        lexer_advance(lexer);
    }
    return side_read_time(lexer, share);
}
