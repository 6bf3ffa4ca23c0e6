#include "core/text/lexer.h"

#include "core/text/character.h"
#include "core/text/emoji.h"

static struct character character_at(const struct lexer *lexer, size_t at)
{
    return character_read(lexer->text, lexer->length, at);
}

static void emit(struct lexer *lexer, enum token_kind kind, uint32_t value, size_t end)
{
    lexer->token = (struct token){.kind = kind, .value = value};
    lexer->next = end;
}

/* `Anti-Wordle` and `not_wordle` are one word each. */
static bool continues_word(const struct lexer *lexer, struct character character)
{
    return character.kind == CHARACTER_LETTER ||
           ((character.code == '-' || character.code == '_') &&
            character_at(lexer, character.end).kind == CHARACTER_LETTER);
}

static void read_word(struct lexer *lexer, struct character letter)
{
    emit(lexer, TOKEN_WORD, 0, lexer->next);
    size_t length = 0;
    for (; continues_word(lexer, letter); letter = character_at(lexer, letter.end)) {
        if (length < TOKEN_WORD_SIZE - 1) {
            lexer->token.word[length++] =
                (char)(letter.code <= 'z' ? character_lower(letter.code) : '?');
        }
        lexer->next = letter.end;
    }
}

static void read_digits(struct lexer *lexer, struct character digit)
{
    emit(lexer, TOKEN_DIGITS, 0, lexer->next);
    for (; digit.kind == CHARACTER_DIGIT; digit = character_at(lexer, digit.end)) {
        if (lexer->token.value <= TOKEN_NUMBER_MAX) {
            lexer->token.value = lexer->token.value * 10 + (digit.code - '0');
        }
        lexer->token.digits++;
        lexer->next = digit.end;
    }
}

/*
 * Returns false after stepping into a label: phones make part of a score a `tel:` link, and
 * `#Wordle` can become a link to the channel of that name.
 */
static bool enter_link(struct lexer *lexer)
{
    const struct markup_link *link = &lexer->link;
    char sign = link->address.start[0];
    if (link->label.start == NULL || sign == '@' || sign == '!') {
        emit(lexer, TOKEN_LINK, 0, link->end);
        return true;
    }
    lexer->next = (size_t)(link->label.start - lexer->text);
    lexer->line_begun = true;
    return false;
}

/* One mark quotes its line, and three quote the rest of the message. */
static void read_quotation(struct lexer *lexer, struct character mark)
{
    struct character next = character_at(lexer, mark.end);
    if (next.code == '>' && character_at(lexer, next.end).code == '>') {
        emit(lexer, TOKEN_QUOTATION, 0, lexer->length);
        return;
    }
    size_t end = mark.end;
    while (next.kind != CHARACTER_BREAK && next.kind != CHARACTER_END) {
        end = next.end;
        next = character_at(lexer, end);
    }
    emit(lexer, TOKEN_QUOTATION, 0, end);
}

/* Tells the stars of `*bold*` from one that is text, as the mark of hard mode is. */
static bool take_bold_mark(struct lexer *lexer, struct character star)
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
static bool read_sign(struct lexer *lexer, struct character sign)
{
    size_t last_byte = sign.end - 1;
    if (sign.code == '_' || sign.code == '~' || sign.code == '`' ||
        (sign.code == '>' && sign.end == lexer->link.end) ||
        (sign.code == '*' && take_bold_mark(lexer, sign))) {
        lexer->next = sign.end;
        return false;
    }
    if (sign.code == '<' && markup_read_link(lexer->text, lexer->length, last_byte, &lexer->link)) {
        return enter_link(lexer);
    }
    struct character emoji;
    if (sign.code == ':' && emoji_read_shortcode(lexer->text, lexer->length, last_byte, &emoji)) {
        emit(lexer, TOKEN_EMOJI, emoji.code, emoji.end);
    } else if (sign.code == '>' && !lexer->line_begun) {
        read_quotation(lexer, sign);
    } else {
        emit(lexer, TOKEN_SIGN, sign.code, sign.end);
    }
    return true;
}

static bool read_token(struct lexer *lexer)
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
        emit(lexer, TOKEN_EMOJI, first.code, first.end);
        break;
    default:
        return read_sign(lexer, first);
    }
    return true;
}

void lexer_advance(struct lexer *lexer)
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

struct lexer lexer_start(const char *text, size_t length)
{
    struct lexer lexer = {.token.kind = TOKEN_BREAK, .text = text, .length = length};
    lexer_advance(&lexer);
    return lexer;
}

bool lexer_accept(struct lexer *lexer, enum token_kind kind, uint32_t value)
{
    if (!token_is(lexer->token, kind, value)) {
        return false;
    }
    lexer_advance(lexer);
    return true;
}

bool lexer_accept_word(struct lexer *lexer, const char *word)
{
    return token_is_word(lexer->token, word) && lexer_accept(lexer, TOKEN_WORD, 0);
}

bool lexer_skip_spaces(struct lexer *lexer)
{
    bool found = false;
    while (lexer_accept(lexer, TOKEN_SPACE, 0)) {
        found = true;
    }
    return found;
}
