/*
 * After the header come a quoted clue and rows of four emoji, the last perhaps shorter. Each is a
 * word or a hint. Holidays change the words' emoji, but the spangram's always differs from the
 * rest.
 */
#include "core/side/readers.h"
#include "core/text/emoji.h"

enum {
    ROW_WIDTH = 4,
    WORDS_MIN = 4,
};

struct strands_grid {
    size_t words;
    size_t hints;
    size_t unused_hints; /* no word has followed them yet, so they may be chat */
    uint32_t first_word;
    bool has_spangram;
    bool has_blue;
    bool has_yellow;
};

static bool is_quote(struct token token)
{
    return token.kind == TOKEN_SIGN && (token.value == '"' || token.value == 0xAB ||
                                        token.value == 0xBB || (token.value & ~7U) == 0x2018);
}

static bool starts_row(struct lexer lexer)
{
    size_t length = 0;
    lexer_skip_spaces(&lexer);
    for (; length < ROW_WIDTH && lexer.token.kind == TOKEN_EMOJI; lexer_advance(&lexer)) {
        length++;
    }
    return length == ROW_WIDTH;
}

/* A clue may hold emoji and quotes of its own, so it ends at the quote that a row follows. */
static bool skip_clue(struct lexer *lexer)
{
    side_skip_blanks(lexer);
    if (!is_quote(lexer->token)) {
        return false;
    }
    bool after_quote = false;
    lexer_advance(lexer);
    while (!lexer_ends_line(lexer) && !(after_quote && starts_row(*lexer))) {
        after_quote = is_quote(lexer->token);
        lexer_advance(lexer);
    }
    side_skip_blanks(lexer);
    return true;
}

static bool is_hint(uint32_t emoji)
{
    return emoji == EMOJI_BULB || emoji == EMOJI_CANDLE;
}

/* An everyday grid has only blue and yellow circles, so any other word is chat after it. */
static bool belongs(const struct strands_grid *grid, struct token token)
{
    uint32_t emoji = token.value;
    return token.kind == TOKEN_EMOJI &&
           (!grid->has_blue || !grid->has_yellow || is_hint(emoji) || emoji == EMOJI_BLUE_CIRCLE ||
            emoji == EMOJI_YELLOW_CIRCLE);
}

/* Emoji that touch. Returns how many. */
static size_t read_run(struct lexer *lexer, struct strands_grid *grid)
{
    size_t length = 0;
    size_t words_before = grid->words;
    for (; belongs(grid, lexer->token); lexer_advance(lexer), length++) {
        uint32_t emoji = lexer->token.value;
        grid->has_blue |= emoji == EMOJI_BLUE_CIRCLE;
        grid->has_yellow |= emoji == EMOJI_YELLOW_CIRCLE;
        if (is_hint(emoji)) {
            grid->unused_hints++;
        } else if (grid->words++ == 0) {
            grid->first_word = emoji;
        } else {
            grid->has_spangram |= emoji != grid->first_word;
        }
    }
    if (grid->words > words_before) {
        grid->hints += grid->unused_hints;
        grid->unused_hints = 0;
    }
    return length;
}

bool strands_read_score(struct lexer *lexer, struct side_share *share)
{
    struct strands_grid grid = {0};
    if (!skip_clue(lexer)) {
        return false;
    }
    while (read_run(lexer, &grid) >= ROW_WIDTH) {
        lexer_skip_spaces(lexer);
        bool has_note = lexer->token.kind != TOKEN_EMOJI;
        while (has_note && !lexer_ends_line(lexer)) {
            lexer_advance(lexer);
        }
        side_skip_blanks(lexer);
    }
    if (grid.words < WORDS_MIN || !grid.has_spangram || grid.hints > STRANDS_HINTS_MAX) {
        return false;
    }
    share->score = (int)grid.hints;
    return true;
}
