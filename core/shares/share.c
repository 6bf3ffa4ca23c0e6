/* The grammar of a share's header, and the walk over a message that pairs headers with grids. */
#include "core/shares/share.h"

#include <string.h>

#include "core/shares/share_grid.h"
#include "core/text/lexer.h"

enum {
    GROUP_DIGITS = 3,
    YEAR_DIGITS = 4,
    DATE_WORDS_MAX = 4, /* a weekday, a month, and small words such as "th" and "of" */
};

struct header {
    struct share share;
    struct lexer body; /* on the token after the header */
    bool starts_line;
    bool ends_line;
    bool clone;
};

/* What stands before a header, as far as it changes the header's meaning. */
struct lead_in {
    size_t tokens;
    bool after_prefix; /* of digits that start the message, and so end no earlier paste */
    bool after_not;
    bool line_has_text;
    size_t archived; /* where the `Wordle` under the last archive heading ends */
};

static bool accept(struct lexer *lexer, enum token_kind kind, uint32_t value)
{
    if (!token_is(lexer->token, kind, value)) {
        return false;
    }
    lexer_advance(lexer);
    return true;
}

static bool skip_spaces(struct lexer *lexer)
{
    bool found = false;
    while (accept(lexer, TOKEN_SPACE, 0)) {
        found = true;
    }
    return found;
}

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

static bool read_puzzle(struct lexer *lexer, int *puzzle)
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

static bool skip_spaces_and_emoji(struct lexer *lexer)
{
    bool found = false;
    while (lexer->token.kind == TOKEN_SPACE || lexer->token.kind == TOKEN_EMOJI) {
        found = true;
        lexer_advance(lexer);
    }
    return found;
}

static bool read_score(struct lexer *lexer, int *score)
{
    struct token guesses = lexer->token;
    if (token_is_word(guesses, "x")) {
        *score = SCORE_FAILED;
    } else if (guesses.digits == 1 && guesses.value >= 1 && guesses.value <= SHARE_GUESSES_MAX) {
        *score = (int)guesses.value;
    } else {
        return false;
    }
    lexer_advance(lexer);
    if (!accept(lexer, TOKEN_SIGN, '/') || lexer->token.digits != 1 ||
        !accept(lexer, TOKEN_DIGITS, SHARE_GUESSES_MAX)) {
        return false;
    }
    /* 4/6/2025 is a date, and 4/6.5 no score. */
    struct lexer rest = *lexer;
    bool goes_on = accept(&rest, TOKEN_SIGN, '/') || accept(&rest, TOKEN_SIGN, '.');
    return !goes_on || rest.token.kind != TOKEN_DIGITS;
}

static bool ends_line(struct lexer lexer)
{
    skip_spaces(&lexer);
    return lexer.token.kind == TOKEN_BREAK || lexer.token.kind == TOKEN_END;
}

/* `lexer` is on the word `Wordle`. */
static bool read_header(struct lexer lexer, const struct lead_in *lead_in, struct header *header)
{
    struct share share = {.flaw = lexer.next == lead_in->archived ? SHARE_ARCHIVE : SHARE_SOUND};
    lexer_advance(&lexer);
    bool apart = skip_spaces(&lexer); /* `Wordle2` is another name */
    apart |= accept(&lexer, TOKEN_SIGN, '#');
    skip_spaces(&lexer);
    if (!apart || !read_puzzle(&lexer, &share.puzzle)) {
        return false;
    }
    apart = skip_spaces_and_emoji(&lexer);
    bool slipped = false; /* the score, to a later line: then only a grid shows that it belongs */
    while (accept(&lexer, TOKEN_BREAK, 0)) {
        slipped = true;
        skip_spaces(&lexer);
    }
    if (!(apart || slipped) || !read_score(&lexer, &share.score)) {
        return false;
    }
    share.hard = accept(&lexer, TOKEN_SIGN, '*');
    *header = (struct header){
        .share = share,
        .body = lexer,
        .starts_line = !lead_in->line_has_text && !slipped,
        .ends_line = ends_line(lexer),
        .clone = lead_in->after_not || lead_in->after_prefix,
    };
    return true;
}

/*
 * `lexer` is on the word `Archive`. Returns where the next `Wordle` ends if this is the heading of
 * an archive puzzle, or else 0. A heading has a date in any order, or is that word alone.
 */
static size_t read_archive_heading(struct lexer lexer, bool starts_line)
{
    size_t words = 0;
    size_t numbers = 0;
    bool has_year = false;
    lexer_advance(&lexer);
    for (; words <= DATE_WORDS_MAX; lexer_advance(&lexer)) {
        struct token token = lexer.token;
        if (token.kind == TOKEN_END || token.kind == TOKEN_BREAK ||
            token_is_word(token, "wordle")) {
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
    return (dated || bare) && token_is_word(lexer.token, "wordle") ? lexer.next : 0;
}

static void pass_token(struct lead_in *lead_in, const struct lexer *lexer)
{
    struct token token = lexer->token;
    if (token_is_word(token, "archive") && lexer->next > lead_in->archived) {
        lead_in->archived = read_archive_heading(*lexer, !lead_in->line_has_text);
    }
    if (token.kind != TOKEN_SPACE && !token_is(token, TOKEN_SIGN, '#')) {
        lead_in->line_has_text = token.kind != TOKEN_BREAK;
        lead_in->after_not = token_is_word(token, "not");
    }
    lead_in->after_prefix = lead_in->tokens++ == 0 && token.kind == TOKEN_DIGITS;
}

/* Moves past the next header, if there is one. `*start` is where the token before it ends. */
static bool find_header(struct lexer *lexer, struct lead_in *lead_in, struct header *header,
                        size_t *start)
{
    bool found = false;
    while (!found && lexer->token.kind != TOKEN_END) {
        found = token_is_word(lexer->token, "wordle") && read_header(*lexer, lead_in, header);
        if (!found) {
            *start = lexer->next;
        }
        pass_token(lead_in, lexer);
        lexer_advance(lexer);
    }
    return found;
}

void share_scan(const char *text, size_t length, share_visitor *visit, void *context)
{
    /* Every header has one, and most chat does not. */
    if (length == 0 || memchr(text, '/', length) == NULL) {
        return;
    }
    struct lexer lexer = lexer_start(text, length);
    struct lead_in lead_in = {0};
    struct header next;
    size_t end = 0;
    bool found = find_header(&lexer, &lead_in, &next, &end);
    while (found) {
        /* A grid ends at the next header, so each token is read a bounded number of times. */
        struct header header = next;
        found = find_header(&lexer, &lead_in, &next, &end);
        if (header.clone) {
            continue;
        }
        enum share_grid grid = share_grid_check(&header.body, end, header.share.score);
        if (grid == GRID_CONTRADICTS && header.share.flaw == SHARE_SOUND) {
            header.share.flaw = SHARE_GRID_MISMATCH;
        }
        if (grid != GRID_ABSENT || (header.starts_line && header.ends_line)) {
            visit(&header.share, context);
        } else if (header.starts_line && header.share.flaw == SHARE_SOUND) {
            header.share.flaw = SHARE_REMARK;
            visit(&header.share, context);
        }
    }
}
