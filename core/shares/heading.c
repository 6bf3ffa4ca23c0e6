#include "core/shares/heading.h"

#include "core/shares/share.h"

enum {
    GROUP_DIGITS = 3,
    YEAR_DIGITS = 4,
    DATE_WORDS_MAX = 4, /* a weekday, a month, and small words such as "th" and "of" */
};

static bool is_thousands_separator(struct token token)
{
    static const uint32_t separators[] = {',', '.', '\'', 0x02BC, 0x066C, 0x2018, 0x2019};
    for (size_t i = 0; i < sizeof separators / sizeof *separators; i++) {
        if (token_is(token, TOKEN_SIGN, separators[i])) {
            return true;
        }
    }
    return token.kind == TOKEN_SPACE;
}

bool heading_read_puzzle(struct lexer *lexer, int *puzzle)
{
    struct token first = lexer->token;
    if (first.kind != TOKEN_DIGITS || first.value > PUZZLE_MAX) {
        return false;
    }
    *puzzle = (int)first.value;
    lexer_advance(lexer);

    if (first.digits <= GROUP_DIGITS && is_thousands_separator(lexer->token)) {
        struct lexer group = *lexer;
        lexer_advance(&group);
        if (group.token.digits == GROUP_DIGITS) {
            *puzzle = *puzzle * 1000 + (int)group.token.value;
            *lexer = group;
            lexer_advance(lexer);
        }
    }
    return true;
}

/*
 * `lexer` is on the word `Archive`. Returns where the next `name` ends if this is the heading of
 * an archive puzzle, or else 0. A heading has a date in any order, or is that word alone.
 */
static size_t read_archive_heading(struct lexer lexer, bool starts_line, const char *name)
{
    size_t words = 0;
    size_t numbers = 0;
    bool has_year = false;
    lexer_advance(&lexer);
    for (; words <= DATE_WORDS_MAX; lexer_advance(&lexer)) {
        struct token token = lexer.token;
        if (token.kind == TOKEN_END || token.kind == TOKEN_BREAK || token_is_word(token, name)) {
            break;
        }
        words += token.kind == TOKEN_WORD;
        numbers += token.kind == TOKEN_DIGITS;
        has_year |= token.digits == YEAR_DIGITS;
    }
    while (lexer.token.kind == TOKEN_BREAK || lexer.token.kind == TOKEN_SPACE ||
           token_is(lexer.token, TOKEN_SIGN, '#')) {
        lexer_advance(&lexer);
    }
    bool dated = has_year && numbers > 1 && words <= DATE_WORDS_MAX;
    bool bare = starts_line && words == 0 && numbers == 0;
    return (dated || bare) && token_is_word(lexer.token, name) ? lexer.next : 0;
}

void heading_pass_token(struct lead_in *lead_in, const struct lexer *lexer, const char *name)
{
    struct token token = lexer->token;
    if (token_is_word(token, "archive") && lexer->next > lead_in->archived) {
        lead_in->archived = read_archive_heading(*lexer, !lead_in->line_has_text, name);
    }
    if (token.kind != TOKEN_SPACE && !token_is(token, TOKEN_SIGN, '#')) {
        lead_in->line_has_text = token.kind != TOKEN_BREAK;
        lead_in->after_not = token_is_word(token, "not");
    }
    lead_in->after_prefix = lead_in->tokens++ == 0 && token.kind == TOKEN_DIGITS;
}
