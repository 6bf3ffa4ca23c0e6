#include "core/shares/heading.h"

#include "core/shares/share.h"

enum {
    GROUP_DIGITS = 3,
    YEAR_DIGITS = 4,
    DATE_WORDS_MAX = 4, /* a weekday, a month, and small words such as "th" and "of" */
    STAMP_TOKENS_MAX = 24,
    STAMP_NUMBERS = 5, /* in a date and a time */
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

bool heading_read_fraction(struct lexer *lexer, int out_of, int *count)
{
    struct token first = lexer->token;
    bool failed = token_is_word(first, "x");
    if (!failed && (first.digits != 1 || first.value > (uint32_t)out_of)) {
        return false;
    }
    *count = failed ? out_of + 1 : (int)first.value;
    lexer_advance(lexer);
    if (!lexer_accept(lexer, TOKEN_SIGN, '/') || lexer->token.digits != 1 ||
        !lexer_accept(lexer, TOKEN_DIGITS, (uint32_t)out_of)) {
        return false;
    }
    /* 4/6/2025 is a date, and 4/6.5 no score. */
    struct lexer rest = *lexer;
    bool goes_on = lexer_accept(&rest, TOKEN_SIGN, '/') || lexer_accept(&rest, TOKEN_SIGN, '.');
    return !goes_on || rest.token.kind != TOKEN_DIGITS;
}

bool heading_ends_line(struct lexer lexer)
{
    lexer_skip_spaces(&lexer);
    return lexer_ends_line(&lexer);
}

/* A name, or a phone number, and then a colon. */
static bool is_author(struct lexer lexer)
{
    for (size_t i = 0; i < STAMP_TOKENS_MAX && !lexer_ends_line(&lexer); i++) {
        if (token_is(lexer.token, TOKEN_SIGN, '/') || token_is(lexer.token, TOKEN_SIGN, '#')) {
            return false;
        }
        if (lexer_accept(&lexer, TOKEN_SIGN, ':')) {
            return i > 1 && lexer.token.kind != TOKEN_DIGITS;
        }
        lexer_advance(&lexer);
    }
    return false;
}

/*
 * What a messenger puts before each message that is copied from it: "[28/07/2025, 08:31:44] Pat:",
 * "7/28/25, 8:31 AM - Pat:", or a line such as "Pat [8:31 AM]".
 */
static bool is_stamp(struct lexer lexer, bool starts_line)
{
    bool bracketed = lexer_accept(&lexer, TOKEN_SIGN, '[');
    if (!bracketed && !(starts_line && lexer.token.kind == TOKEN_DIGITS)) {
        return false;
    }
    size_t numbers = 0;
    bool timed = false;
    bool of_day = false;
    for (size_t i = 0; !timed || !lexer_accept(&lexer, TOKEN_SIGN, bracketed ? ']' : '-'); i++) {
        struct token token = lexer.token;
        bool is_meridiem =
            token.kind == TOKEN_WORD && strspn(token.word, "apm") == strlen(token.word);
        if (i == STAMP_TOKENS_MAX || lexer_ends_line(&lexer) ||
            (token.kind == TOKEN_WORD && !is_meridiem)) {
            return false;
        }
        numbers += token.kind == TOKEN_DIGITS;
        of_day |= is_meridiem;
        /* The minutes of 08:31:44 pass for an emoji. */
        timed |= numbers > 0 && (token_is(token, TOKEN_SIGN, ':') || token.kind == TOKEN_EMOJI);
        lexer_advance(&lexer);
    }
    bool dated = numbers >= STAMP_NUMBERS;
    return starts_line ? (bracketed || dated) && is_author(lexer)
                       : (dated || of_day) && heading_ends_line(lexer);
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
    lead_in->in_log |= is_stamp(*lexer, !lead_in->line_has_text);
    if (token.kind != TOKEN_SPACE && !token_is(token, TOKEN_SIGN, '#')) {
        lead_in->line_has_text = token.kind != TOKEN_BREAK;
        lead_in->after_not = token_is_word(token, "not");
    }
    lead_in->after_prefix = lead_in->tokens++ == 0 && token.kind == TOKEN_DIGITS;
}
