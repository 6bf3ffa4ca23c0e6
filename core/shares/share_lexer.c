#include "core/shares/share_lexer.h"

#include <string.h>

#include "core/shares/share.h"
#include "core/text/character.h"

enum {
    KEYWORD_MAX = 7
};

static const char *const keywords[] = {
    [WORD_WORDLE] = "wordle",
    [WORD_ARCHIVE] = "archive",
    [WORD_NOT] = "not",
    [WORD_X] = "x",
};

static const struct {
    const char *shortcode;
    uint32_t code;
    enum square square;
} squares[] = {
    {":large_green_square:", 0x1F7E9, SQUARE_HIT},
    {":large_orange_square:", 0x1F7E7, SQUARE_HIT},
    {":large_yellow_square:", 0x1F7E8, SQUARE_NO_HIT},
    {":large_blue_square:", 0x1F7E6, SQUARE_NO_HIT},
    {":black_large_square:", 0x2B1B, SQUARE_NO_HIT},
    {":white_large_square:", 0x2B1C, SQUARE_NO_HIT},
    {":large_red_square:", 0x1F7E5, SQUARE_FOREIGN},
    {":large_purple_square:", 0x1F7EA, SQUARE_FOREIGN},
    {":large_brown_square:", 0x1F7EB, SQUARE_FOREIGN},
};

enum {
    SQUARE_SPELLINGS = sizeof squares / sizeof *squares
};

static struct character character_at(const struct share_lexer *lexer, size_t at)
{
    return character_read(lexer->text, lexer->length, at);
}

static bool text_at(const struct share_lexer *lexer, size_t at, const char *wanted)
{
    size_t length = strlen(wanted);
    return length <= lexer->length - at && memcmp(lexer->text + at, wanted, length) == 0;
}

static void emit(struct share_lexer *lexer, enum token_kind kind, uint32_t value, size_t end)
{
    lexer->token = (struct token){.kind = kind, .value = value};
    lexer->next = end;
}

/* `Anti-Wordle` and `not_wordle` are one word each. */
static bool continues_word(const struct share_lexer *lexer, struct character character)
{
    return character.kind == CHARACTER_LETTER ||
           ((character.code == '-' || character.code == '_') &&
            character_at(lexer, character.end).kind == CHARACTER_LETTER);
}

static void read_word(struct share_lexer *lexer, struct character letter)
{
    char word[KEYWORD_MAX + 2] = "";
    size_t length = 0;
    for (; continues_word(lexer, letter); letter = character_at(lexer, letter.end)) {
        if (length <= KEYWORD_MAX) {
            word[length++] = (char)(letter.code <= 'z' ? letter.code | ('a' - 'A') : '?');
        }
        lexer->next = letter.end;
    }
    emit(lexer, TOKEN_WORD, WORD_OTHER, lexer->next);
    for (uint32_t keyword = WORD_OTHER + 1; keyword < sizeof keywords / sizeof *keywords;
         keyword++) {
        if (strcmp(word, keywords[keyword]) == 0) {
            lexer->token.value = keyword;
        }
    }
}

static void read_digits(struct share_lexer *lexer, struct character digit)
{
    emit(lexer, TOKEN_DIGITS, 0, lexer->next);
    for (; digit.kind == CHARACTER_DIGIT; digit = character_at(lexer, digit.end)) {
        if (lexer->token.value <= PUZZLE_MAX) {
            lexer->token.value = lexer->token.value * 10 + (digit.code - '0');
        }
        lexer->token.digits++;
        lexer->next = digit.end;
    }
}

static void read_emoji(struct share_lexer *lexer, struct character emoji)
{
    emit(lexer, TOKEN_EMOJI, 0, emoji.end);
    for (size_t i = 0; i < SQUARE_SPELLINGS; i++) {
        if (squares[i].code == emoji.code) {
            emit(lexer, TOKEN_SQUARE, squares[i].square, emoji.end);
        }
    }
}

/* Returns SQUARE_SPELLINGS if no square's shortcode starts at `at`. */
static size_t square_at(const struct share_lexer *lexer, size_t at)
{
    size_t i = 0;
    while (i < SQUARE_SPELLINGS && !text_at(lexer, at, squares[i].shortcode)) {
        i++;
    }
    return i;
}

static bool is_shortcode_byte(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte == '_' ||
           byte == '-' || byte == '+' || byte == '\'';
}

static void read_colon(struct share_lexer *lexer, size_t colon)
{
    size_t square = square_at(lexer, colon);
    if (square < SQUARE_SPELLINGS) {
        emit(lexer, TOKEN_SQUARE, squares[square].square,
             colon + strlen(squares[square].shortcode));
        return;
    }
    size_t end = colon + 1;
    while (end < lexer->length && is_shortcode_byte(lexer->text[end])) {
        end++;
    }
    /* In `9:15:large_green_square:` the second colon is the square's. */
    if (end > colon + 1 && text_at(lexer, end, ":") && square_at(lexer, end) == SQUARE_SPELLINGS) {
        emit(lexer, TOKEN_EMOJI, 0, end + 1);
    } else {
        emit(lexer, TOKEN_SIGN, ':', colon + 1);
    }
}

/*
 * Reads on from just after a `<`. Returns false after stepping into a label: phones make part of a
 * header a `tel:` link, and `#Wordle` can become a link to the channel of that name.
 */
static bool read_link(struct share_lexer *lexer, size_t start)
{
    size_t end = start;
    while (end < lexer->length && lexer->text[end] != '>' && lexer->text[end] != '<') {
        end++;
    }
    if (!text_at(lexer, end, ">")) {
        emit(lexer, TOKEN_SIGN, '<', start);
        return true;
    }
    const char *bar = memchr(lexer->text + start, '|', end - start);
    if (bar == NULL || lexer->text[start] == '@' || lexer->text[start] == '!') {
        emit(lexer, TOKEN_OTHER, 0, end + 1);
        return true;
    }
    lexer->next = (size_t)(bar - lexer->text) + 1;
    lexer->label_end = end;
    lexer->line_begun = true;
    return false;
}

/* One mark quotes its line, and three quote the rest of the message. */
static void read_quotation(struct share_lexer *lexer, struct character mark)
{
    struct character next = character_at(lexer, mark.end);
    if (next.code == '>' && character_at(lexer, next.end).code == '>') {
        emit(lexer, TOKEN_OTHER, 0, lexer->length);
        return;
    }
    size_t end = mark.end;
    while (next.kind != CHARACTER_BREAK && next.kind != CHARACTER_END) {
        end = next.end;
        next = character_at(lexer, end);
    }
    emit(lexer, TOKEN_OTHER, 0, end);
}

/* Tells the stars of `*bold*` from one that is text, as the mark of hard mode is. */
static bool take_bold_mark(struct share_lexer *lexer, struct character star)
{
    enum token_kind before = lexer->token.kind;
    bool after_gap = before == TOKEN_BREAK || before == TOKEN_SPACE;
    if (lexer->open_stars > 0 && !after_gap) {
        lexer->open_stars--;
        return true;
    }
    enum character_kind after = character_at(lexer, star.end).kind;
    if (before == TOKEN_WORD || before == TOKEN_DIGITS || after == CHARACTER_SPACE ||
        after == CHARACTER_BREAK || after == CHARACTER_END) {
        return false;
    }
    lexer->open_stars++;
    return true;
}

/* Returns false if the sign was markup, which makes no token. */
static bool read_sign(struct share_lexer *lexer, struct character sign)
{
    size_t last_byte = sign.end - 1;
    if (sign.code == '_' || sign.code == '~' || sign.code == '`' ||
        (sign.code == '>' && lexer->label_end != 0 && last_byte == lexer->label_end) ||
        (sign.code == '*' && take_bold_mark(lexer, sign))) {
        lexer->next = sign.end;
        return false;
    }
    if (lexer->text[last_byte] == '<') {
        return read_link(lexer, sign.end);
    }
    if (sign.code == ':') {
        read_colon(lexer, last_byte);
    } else if (sign.code == '>' && !lexer->line_begun) {
        read_quotation(lexer, sign);
    } else {
        emit(lexer, TOKEN_SIGN, sign.code, sign.end);
    }
    return true;
}

static bool read_token(struct share_lexer *lexer)
{
    struct character first = character_at(lexer, lexer->next);
    switch (first.kind) {
    case CHARACTER_END:
        emit(lexer, TOKEN_END, 0, first.end);
        break;
    case CHARACTER_BREAK:
        emit(lexer, TOKEN_BREAK, 0, first.end);
        break;
    case CHARACTER_SPACE:
        emit(lexer, TOKEN_SPACE, 0, first.end);
        break;
    case CHARACTER_LETTER:
        read_word(lexer, first);
        break;
    case CHARACTER_DIGIT:
        read_digits(lexer, first);
        break;
    case CHARACTER_EMOJI:
        read_emoji(lexer, first);
        break;
    default:
        return read_sign(lexer, first);
    }
    return true;
}

void share_lexer_advance(struct share_lexer *lexer)
{
    while (!read_token(lexer)) {
        /* That was markup. */
    }
    if (lexer->token.kind == TOKEN_BREAK) {
        lexer->line_begun = false;
        lexer->open_stars = 0;
    } else if (lexer->token.kind != TOKEN_SPACE) {
        lexer->line_begun = true;
    }
}

struct share_lexer share_lexer_start(const char *text, size_t length)
{
    struct share_lexer lexer = {.token.kind = TOKEN_BREAK, .text = text, .length = length};
    share_lexer_advance(&lexer);
    return lexer;
}
