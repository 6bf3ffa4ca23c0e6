#include "core/text/sentence.h"

#include <string.h>

#include "core/text/character.h"
#include "core/text/phrase.h"

static const char OPENERS[] = "/wordle|please|pls|plz|hi|hey|hello|hiya";
static const char CLOSERS[] = "please|pls|plz|thanks|thx|thank you";
static const char QUESTION_WORDS[] = "who|what|when|where|why|which|how";

enum {
    FULL_WIDTH_QUESTION_MARK = 0xFF1F,
    CLOSER_BYTES_MAX = 32,
};

static size_t skip(struct markup_span text, size_t at, bool blanks)
{
    struct character next = character_read(text.start, text.length, at);
    while (next.kind != CHARACTER_END && character_is_blank(next.code) == blanks) {
        at = next.end;
        next = character_read(text.start, text.length, at);
    }
    return at;
}

static bool is_listed(const char *list, const char *start, size_t length)
{
    struct phrase words;
    return phrase_split(&words, start, length) && word_is_listed(phrase_rest(&words, 0), list);
}

/* The length without its last words, if they are a closer and something comes before them. */
static size_t before_closer(struct markup_span text)
{
    size_t at = text.length > CLOSER_BYTES_MAX ? text.length - CLOSER_BYTES_MAX : 1;
    for (; at < text.length; at++) {
        if (text.start[at] == ' ' && is_listed(CLOSERS, text.start + at, text.length - at)) {
            return at - (text.start[at - 1] == ',');
        }
    }
    return text.length;
}

struct markup_span sentence_request(const char *text)
{
    struct markup_span rest = {text, strlen(text)};
    for (size_t taken = skip(rest, 0, true);;) {
        rest = (struct markup_span){rest.start + taken, rest.length - taken};
        size_t end = skip(rest, 0, false);
        if (!is_listed(OPENERS, rest.start, end)) {
            break;
        }
        taken = skip(rest, end, true);
    }
    rest.length = before_closer(rest);
    return rest;
}

bool sentence_is_question(const char *text)
{
    size_t length = strlen(text);
    struct character next = character_read(text, length, 0);
    while (next.kind != CHARACTER_END) {
        bool mark = next.code == '?' || next.code == FULL_WIDTH_QUESTION_MARK;
        next = character_read(text, length, next.end);
        if (mark && next.kind != CHARACTER_LETTER) { /* as it is in a link */
            return true;
        }
    }
    struct phrase words;
    phrase_split_start(&words, text, length);
    bool exclaims = word_is_listed(phrase_word(&words, 1), "a|an") || strchr(text, '!') != NULL;
    return word_is_form_of(phrase_word(&words, 0), QUESTION_WORDS) && !exclaims;
}

const char *sentence_after_word(const char *text)
{
    struct markup_span all = {text, strlen(text)};
    return text + skip(all, skip(all, 0, true), false);
}
