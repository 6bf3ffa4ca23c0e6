#include "core/text/phrase.h"

#include <stdint.h>
#include <string.h>

#include "core/text/character.h"
#include "core/text/markup.h"
#include "core/text/utf8.h"

enum {
    FULL_WIDTH_FIRST = 0xFF01,
    FULL_WIDTH_LAST = 0xFF5E,
};

/* Characters that are read as another. */
static const struct {
    uint32_t first;
    uint32_t last;
    uint32_t as;
} foldings[] = {
    {'=', '=', ' '},        /* holes=9 */
    {0x00AB, 0x00AB, '"'},  /* guillemet */
    {0x00BB, 0x00BB, '"'},  /* guillemet */
    {0x2010, 0x2015, '-'},  /* dashes */
    {0x2018, 0x201B, '\''}, /* curly quotes */
    {0x201C, 0x201F, '"'},  /* curly quotes */
    {0x2039, 0x203A, '"'},  /* single guillemets */
    {0x2212, 0x2212, '-'},  /* minus */
    {0x300C, 0x300F, '"'},  /* corner brackets */
};

static const char wrappers[] = "*_~`\"'<>[](){}";
static const char closing_punctuation[] = ".,;:!?";

struct splitter {
    struct phrase *phrase;
    size_t start; /* of the word being read, in `phrase->apart` */
    size_t end;
    bool overflowed;
};

static uint32_t fold(uint32_t character)
{
    if (character >= FULL_WIDTH_FIRST && character <= FULL_WIDTH_LAST) {
        character = character - FULL_WIDTH_FIRST + '!';
    }
    if (character_is_control(character)) {
        return ' ';
    }
    for (size_t i = 0; i < sizeof foldings / sizeof *foldings; i++) {
        if (character >= foldings[i].first && character <= foldings[i].last) {
            return foldings[i].as;
        }
    }
    return character_lower(character);
}

static void append(struct splitter *splitter, const char *bytes, size_t length)
{
    if (splitter->end + length >= PHRASE_SIZE) {
        splitter->overflowed = true;
        return;
    }
    memcpy(splitter->phrase->apart + splitter->end, bytes, length);
    splitter->end += length;
}

static void end_word(struct splitter *splitter, bool mention)
{
    struct phrase *phrase = splitter->phrase;
    while (splitter->end > splitter->start &&
           (strchr(wrappers, phrase->apart[splitter->end - 1]) != NULL ||
            strchr(closing_punctuation, phrase->apart[splitter->end - 1]) != NULL)) {
        splitter->end--;
    }
    if (splitter->end == splitter->start) {
        return;
    }
    if (phrase->count == PHRASE_MAX_WORDS) {
        splitter->overflowed = true;
        return;
    }
    phrase->apart[splitter->end++] = '\0';
    phrase->starts[phrase->count] = splitter->start;
    phrase->mentions[phrase->count++] = mention;
    splitter->start = splitter->end;
}

static void add_text(struct splitter *splitter, struct markup_span text)
{
    for (struct character next = character_read(text.start, text.length, 0);
         next.kind != CHARACTER_END; next = character_read(text.start, text.length, next.end)) {
        uint32_t code = fold(next.code);
        bool wrapper = code < 0x80 && strchr(wrappers, (int)code) != NULL;
        if (code == ' ' || next.kind == CHARACTER_SPACE || next.kind == CHARACTER_BREAK) {
            end_word(splitter, false);
        } else if (!wrapper || splitter->end > splitter->start) {
            char bytes[UTF8_BYTES_MAX];
            append(splitter, bytes, utf8_put(bytes, code));
        }
    }
}

static bool is_mention(struct markup_span address)
{
    for (size_t i = 1; i < address.length; i++) {
        char byte = address.start[i];
        if ((byte < 'A' || byte > 'Z') && (byte < '0' || byte > '9')) {
            return false;
        }
    }
    return address.length > 1 && address.start[0] == '@';
}

static void add_link(struct splitter *splitter, const struct markup_link *link)
{
    if (is_mention(link->address)) {
        end_word(splitter, false);
        append(splitter, link->address.start + 1, link->address.length - 1);
        end_word(splitter, true);
    } else {
        add_text(splitter, link->label.length > 0 ? link->label : link->address);
    }
}

static void join(struct phrase *phrase)
{
    memcpy(phrase->joined, phrase->apart, sizeof phrase->joined);
    for (size_t i = 1; i < phrase->count; i++) {
        phrase->joined[phrase->starts[i] - 1] = ' ';
    }
}

bool phrase_split(struct phrase *phrase, const char *text, size_t length)
{
    *phrase = (struct phrase){0};
    struct splitter splitter = {.phrase = phrase};
    size_t taken = 0;
    for (size_t at = 0; at < length; at++) {
        struct markup_link link;
        if (markup_read_link(text, length, at, &link)) {
            add_text(&splitter, (struct markup_span){text + taken, at - taken});
            add_link(&splitter, &link);
            taken = link.end;
        }
    }
    add_text(&splitter, (struct markup_span){text + taken, length - taken});
    end_word(&splitter, false);
    if (splitter.overflowed) {
        *phrase = (struct phrase){0};
        return false;
    }
    join(phrase);
    return true;
}

bool phrase_split_start(struct phrase *phrase, const char *text, size_t length)
{
    size_t kept = length;
    while (!phrase_split(phrase, text, kept)) {
        kept = kept > PHRASE_SIZE ? PHRASE_SIZE : kept / 2;
    }
    return kept == length;
}

const char *phrase_word(const struct phrase *phrase, size_t index)
{
    return index < phrase->count ? phrase->apart + phrase->starts[index] : "";
}

const char *phrase_rest(const struct phrase *phrase, size_t index)
{
    return index < phrase->count ? phrase->joined + phrase->starts[index] : "";
}

const char *phrase_mention(const struct phrase *phrase, size_t index)
{
    return index < phrase->count && phrase->mentions[index] ? phrase_word(phrase, index) : NULL;
}

static bool start_is_listed(const char *word, size_t length, const char *list)
{
    for (;; list++) {
        size_t each = strcspn(list, "|,;");
        if (each == length && length > 0 && strncmp(list, word, length) == 0) {
            return true;
        }
        list += each;
        if (*list != '|') {
            return false;
        }
    }
}

bool word_is_listed(const char *word, const char *list)
{
    return start_is_listed(word, strlen(word), list);
}

bool word_is_form_of(const char *word, const char *list)
{
    size_t stem = strlen(word);
    stem -= stem > 2 && word[stem - 1] == 's';
    stem -= stem > 2 && word[stem - 1] == '\'';
    return word_is_listed(word, list) || start_is_listed(word, stem, list);
}
