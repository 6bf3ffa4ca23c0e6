/*
 * Turns Slack's message text into the tokens a reader sees. Markup and invisible characters are
 * dropped, a link gives way to its label, and a square is the same token however it is spelled.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum token_kind {
    TOKEN_END,
    TOKEN_BREAK,
    TOKEN_SPACE,  /* one space character of any kind */
    TOKEN_WORD,   /* value: an enum keyword */
    TOKEN_DIGITS, /* value: their number, or some number above PUZZLE_MAX */
    TOKEN_SQUARE, /* value: an enum square */
    TOKEN_EMOJI,
    TOKEN_SIGN,  /* value: the code point */
    TOKEN_OTHER, /* a quotation, a mention or a link without a label */
};

enum keyword {
    WORD_OTHER,
    WORD_WORDLE,
    WORD_ARCHIVE,
    WORD_NOT,
    WORD_X
};

enum square {
    SQUARE_HIT,
    SQUARE_NO_HIT,
    SQUARE_FOREIGN /* a colour that Wordle never uses */
};

struct token {
    enum token_kind kind;
    uint32_t value;
    size_t digits;
};

/* A place in the text. To look ahead, read from a copy. */
struct share_lexer {
    struct token token; /* the current one */
    const char *text;
    size_t length;
    size_t next;       /* where the current token ends */
    size_t label_end;  /* the `>` of the link being read, or 0 */
    size_t open_stars; /* bold marks that this line has yet to close */
    bool line_begun;
};

/* A lexer on the first token of `text`. */
struct share_lexer share_lexer_start(const char *text, size_t length);

/* Moves to the next token; at TOKEN_END it stays. */
void share_lexer_advance(struct share_lexer *lexer);

static inline bool token_is(struct token token, enum token_kind kind, uint32_t value)
{
    return token.kind == kind && token.value == value;
}
