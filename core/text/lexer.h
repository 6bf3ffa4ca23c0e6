/*
 * Turns Slack's message text into the tokens a reader sees, in linear time and without allocating.
 * Formatting marks and invisible characters are dropped, and a link gives way to its label.
 */
#pragma once

#include <stdint.h>
#include <string.h>

#include "core/text/markup.h"

enum {
    TOKEN_WORD_SIZE = 16,
    TOKEN_NUMBER_MAX = 99999999,
};

enum token_kind {
    TOKEN_END,
    TOKEN_BREAK,
    TOKEN_SPACE,     /* one space character of any kind */
    TOKEN_WORD,      /* see token_is_word() */
    TOKEN_DIGITS,    /* value: their number, or some number above TOKEN_NUMBER_MAX */
    TOKEN_EMOJI,     /* value: the code point, as far as core/text/emoji.h knows a shortcode's */
    TOKEN_SIGN,      /* value: the code point */
    TOKEN_LINK,      /* a mention, or a link without a label */
    TOKEN_QUOTATION, /* a quoted line, or after `>>>` the rest of the message */
};

struct token {
    enum token_kind kind;
    uint32_t value;
    size_t digits;
    char word[TOKEN_WORD_SIZE]; /* how a word starts, in lower case, with `?` for all but ASCII */
};

/* A place in the text. To look ahead, read from a copy. */
struct lexer {
    struct token token; /* the current one */
    const char *text;
    size_t length;
    size_t next; /* where the current token ends */
    struct markup_link
        link;          /* the latest: the token is it, or in its label, if `next <= link.end` */
    size_t open_stars; /* bold marks that this line has yet to close */
    bool line_begun;
};

/* A lexer on the first token of `text`, which may hold any bytes and needs no terminator. */
struct lexer lexer_start(const char *text, size_t length);

/* Moves to the next token; at TOKEN_END it stays. */
void lexer_advance(struct lexer *lexer);

/* These move past such a token, or a run of spaces, and say whether it was there. */
bool lexer_accept(struct lexer *lexer, enum token_kind kind, uint32_t value);
bool lexer_accept_word(struct lexer *lexer, const char *word);
bool lexer_skip_spaces(struct lexer *lexer);

static inline bool lexer_ends_line(const struct lexer *lexer)
{
    return lexer->token.kind == TOKEN_BREAK || lexer->token.kind == TOKEN_END;
}

static inline bool token_is(struct token token, enum token_kind kind, uint32_t value)
{
    return token.kind == kind && token.value == value;
}

/* `word` is in lower case, and shorter than TOKEN_WORD_SIZE - 1. */
static inline bool token_is_word(struct token token, const char *word)
{
    return token.kind == TOKEN_WORD && memcmp(token.word, word, strlen(word) + 1) == 0;
}
