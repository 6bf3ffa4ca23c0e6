#include "core/rooms/room_options.h"

#include <string.h>

#include "core/rooms/room_text.h"
#include "core/text/emoji.h"
#include "core/text/nearest.h"

struct parser {
    const char *text;
    struct room_text rest;
    struct room_options *options;
    struct room_mistake mistake;
    unsigned seen; /* a bit for each row of `known_options` */
    int name_characters;
    bool name_ended;
};

/* Like every function here that takes a parser and can fail, returns false after a mistake. */
static bool fail(struct parser *parser, enum room_mistake_kind kind, struct room_text excerpt)
{
    parser->mistake.kind = kind;
    parser->mistake.offset = (size_t)(excerpt.start - parser->text);
    parser->mistake.length = excerpt.length;
    return false;
}

static bool is_separator(uint32_t character)
{
    return character == ',' || character_is_blank(character);
}

static bool is_token_character(uint32_t character)
{
    return character != '=' && !is_separator(character);
}

static bool is_digit(uint32_t character)
{
    return character >= '0' && character <= '9';
}

static bool is_not_alphanumeric(uint32_t character)
{
    return !room_text_is_letter(character) && !is_digit(character);
}

static bool is_punctuation(uint32_t character)
{
    return is_not_alphanumeric(character) && room_text_is_not_blank(character);
}

/* A comma or a colon suggests a mistyped word list. */
static bool is_name_character(uint32_t character)
{
    return is_token_character(character) && character != ':' && character_is_printable(character);
}

static bool take_symbol(struct room_text *text, uint32_t symbol)
{
    struct room_text ahead = *text;
    room_text_take_while(&ahead, character_is_blank);
    if (ahead.length == 0 || room_text_take(&ahead) != symbol) {
        return false;
    }
    *text = ahead;
    return true;
}

static bool starts_with_option(struct room_text text)
{
    struct room_text token = room_text_take_while(&text, is_token_character);
    return token.length > 0 && (take_symbol(&text, '=') || room_text_equals(token, "hard"));
}

/* Before any other option, a `hard` that the name goes on after is part of it: `Die Hard fans`. */
static bool is_at_option(const struct parser *parser)
{
    struct room_text after = parser->rest;
    struct room_text token = room_text_take_while(&after, is_token_character);
    if (parser->seen != 0 || !room_text_equals(token, "hard") || take_symbol(&after, '=')) {
        return starts_with_option(parser->rest);
    }
    room_text_take_while(&after, is_separator);
    return after.length == 0 || starts_with_option(after);
}

/* Takes nothing if the text ends, or another option begins, where a value could be. */
static bool take_value(struct parser *parser, struct room_text *value)
{
    room_text_take_while(&parser->rest, is_separator);
    if (starts_with_option(parser->rest)) {
        return false;
    }
    *value = room_text_take_while(&parser->rest, is_token_character);
    return value->length > 0;
}

static bool parse_hard(struct parser *parser, struct room_text key)
{
    parser->options->hard = true;
    return !take_symbol(&parser->rest, '=') || fail(parser, ROOM_MISTAKE_HARD_HAS_VALUE, key);
}

static bool parse_guess_limit(struct parser *parser, struct room_text key)
{
    struct room_text value;
    if (!take_symbol(&parser->rest, '=') || !take_value(parser, &value)) {
        return fail(parser, ROOM_MISTAKE_MISSING_VALUE, key);
    }
    int limit = 0;
    for (struct room_text digits = value; digits.length > 0;) {
        uint32_t digit = room_text_take(&digits);
        if (!is_digit(digit) || limit > ROOM_GUESSES_MAX) {
            return fail(parser, ROOM_MISTAKE_GUESS_LIMIT, value);
        }
        limit = limit * 10 + (int)(digit - '0');
    }
    if (limit < 1 || limit > ROOM_GUESSES_MAX) {
        return fail(parser, ROOM_MISTAKE_GUESS_LIMIT, value);
    }
    parser->options->guess_limit = limit;
    return true;
}

static bool add_word(struct parser *parser, struct room_text text)
{
    struct room_options *options = parser->options;
    struct word word;
    parser->mistake.flaw = dictionary_parse(text.start, text.length, &word);
    if (parser->mistake.flaw != WORD_SOUND) {
        return fail(parser, ROOM_MISTAKE_BAD_WORD, text);
    }
    for (int i = 0; i < options->word_count; i++) {
        if (dictionary_same_word(options->words[i], word)) {
            return true; /* a second copy would bias the draw */
        }
    }
    if (options->word_count == ROOM_WORDS_MAX) {
        return fail(parser, ROOM_MISTAKE_TOO_MANY_WORDS, text);
    }
    options->words[options->word_count++] = word;
    return true;
}

static bool parse_words(struct parser *parser, struct room_text key)
{
    struct room_text value;
    if (!take_symbol(&parser->rest, '=') || !take_value(parser, &value)) {
        return fail(parser, ROOM_MISTAKE_MISSING_VALUE, key);
    }
    do {
        if (!add_word(parser, value)) {
            return false;
        }
    } while (take_symbol(&parser->rest, ',') && take_value(parser, &value));
    return true;
}

static const struct {
    const char *key;
    bool (*parse)(struct parser *parser, struct room_text key);
} known_options[] = {
    {"guesses", parse_guess_limit},
    {"hard", parse_hard},
    {"words", parse_words},
};

static bool parse_option(struct parser *parser)
{
    struct room_text key = room_text_take_while(&parser->rest, is_token_character);
    parser->name_ended = parser->name_characters > 0;
    for (unsigned i = 0; i < sizeof known_options / sizeof known_options[0]; i++) {
        if (!room_text_equals(key, known_options[i].key)) {
            continue;
        }
        if (parser->seen & 1U << i) {
            return fail(parser, ROOM_MISTAKE_REPEATED_OPTION, key);
        }
        parser->seen |= 1U << i;
        if (!known_options[i].parse(parser, key)) {
            return false;
        }
        room_text_take_while(&parser->rest, is_separator);
        return true;
    }
    return fail(parser, ROOM_MISTAKE_UNKNOWN_OPTION, key);
}

static bool starts_with_word(struct room_text text)
{
    struct room_text letters = room_text_take_while(&text, room_text_is_letter);
    struct word word;
    return dictionary_parse(letters.start, letters.length, &word) == WORD_SOUND;
}

/* `words`, or one slip from it that is no English word. */
static bool means_words(struct room_text key)
{
    char typed[sizeof "wordss"] = "";
    if (key.length >= sizeof typed) {
        return false;
    }
    for (size_t i = 0; i < key.length; i++) {
        typed[i] = room_text_lower(key.start[i]);
    }
    bool english =
        starts_with_word(key) || strcmp(typed, "swords") == 0 || strcmp(typed, "worlds") == 0;
    return nearest_distance(typed, "words") <= (english ? 0 : 1);
}

/* Spots `wrods crane`, `--word-crane`, `wordscrane` and `guesses 4`, but not `Word Wizards`. */
static bool lacks_equals(struct room_text text)
{
    room_text_take_while(&text, is_punctuation);
    struct room_text key = room_text_take_while(&text, room_text_is_letter);
    room_text_take_while(&text, is_not_alphanumeric);
    if (room_text_equals(key, "guesses") || room_text_equals(key, "guess")) {
        return room_text_take_while(&text, is_digit).length > 0;
    }
    if (means_words(key)) {
        return starts_with_word(text);
    }
    size_t stem = strlen("words");
    return key.length > stem && room_text_equals((struct room_text){key.start, stem}, "words") &&
           starts_with_word((struct room_text){key.start + stem, key.length - stem});
}

static bool is_quotation_mark(uint32_t character)
{
    return character == '"' || (character >= 0x201C && character <= 0x201E);
}

/* Slack sends an emoji as `:pizza:`. */
static bool take_emoji(struct room_text part, struct room_text *rest)
{
    size_t at = (size_t)(rest->start - part.start);
    struct character emoji;
    if (part.start[at] != ':' || !emoji_read_shortcode(part.start, part.length, at, &emoji)) {
        return false;
    }
    *rest = (struct room_text){part.start + emoji.end, part.length - emoji.end};
    return true;
}

/* People put quotation marks round a name, and do not type them again to join: they are dropped. */
static bool append_to_name(struct parser *parser, struct room_text part)
{
    char *end = strchr(parser->options->name, '\0');
    bool needs_space = parser->name_characters > 0;
    for (struct room_text rest = part; rest.length > 0;) {
        const char *start = rest.start;
        bool is_emoji = take_emoji(part, &rest);
        uint32_t character = is_emoji ? EMOJI_UNKNOWN : room_text_take(&rest);
        struct room_text bytes = {start, (size_t)(rest.start - start)};
        if (is_quotation_mark(character)) {
            continue;
        }
        if (!is_emoji && !is_name_character(character)) {
            return fail(parser, ROOM_MISTAKE_NAME_CHARACTER, bytes);
        }
        parser->name_characters += needs_space ? 2 : 1;
        if (parser->name_characters > ROOM_NAME_CHARACTERS_MAX ||
            (size_t)(end - parser->options->name) + needs_space + bytes.length >= ROOM_NAME_SIZE) {
            return fail(parser, ROOM_MISTAKE_NAME_TOO_LONG, part);
        }
        if (needs_space) {
            *end++ = ' ';
            needs_space = false;
        }
        memcpy(end, bytes.start, bytes.length);
        end += bytes.length;
        *end = '\0';
    }
    return true;
}

/* In `crane:slate:quite`, `:slate:` is no emoji. Any other colon is refused later. */
static bool lists_words_with_colons(struct room_text part)
{
    if (!starts_with_word(part)) {
        return false;
    }
    room_text_take_while(&part, room_text_is_letter);
    if (!take_symbol(&part, ':') || !starts_with_word(part)) {
        return false;
    }
    room_text_take_while(&part, room_text_is_letter);
    return take_symbol(&part, ':') && starts_with_word(part);
}

static bool parse_name_part(struct parser *parser)
{
    struct room_text from_here = parser->rest;
    struct room_text part = room_text_take_while(&parser->rest, room_text_is_not_blank);
    if (parser->options->word_count > 0) {
        return fail(parser, ROOM_MISTAKE_TEXT_AFTER_WORDS, part);
    }
    if (lacks_equals(from_here)) {
        return fail(parser, ROOM_MISTAKE_MISSING_EQUALS, part);
    }
    if (lists_words_with_colons(part)) {
        return fail(parser, ROOM_MISTAKE_NAME_CHARACTER,
                    (struct room_text){part.start + WORD_LENGTH, 1});
    }
    if (parser->name_ended) {
        return fail(parser, ROOM_MISTAKE_SECOND_NAME, part);
    }
    return append_to_name(parser, part);
}

struct room_mistake room_options_parse(const char *text, size_t length,
                                       struct room_options *options)
{
    *options = (struct room_options){.guess_limit = ROOM_GUESSES_DEFAULT};
    struct parser parser = {.text = text, .rest = {text, length}, .options = options};
    bool sound = true;
    room_text_take_while(&parser.rest, character_is_blank);
    while (sound && parser.rest.length > 0) {
        sound = is_at_option(&parser) ? parse_option(&parser) : parse_name_part(&parser);
        room_text_take_while(&parser.rest, character_is_blank);
    }
    return parser.mistake;
}

static bool name_fits(const char *name, const char *text, size_t length, bool whole)
{
    struct room_options typed = {0};
    struct parser parser = {.text = text, .rest = {text, length}, .options = &typed};
    room_text_take_while(&parser.rest, character_is_blank);
    while (parser.rest.length > 0) {
        if (!append_to_name(&parser, room_text_take_while(&parser.rest, room_text_is_not_blank))) {
            return false;
        }
        room_text_take_while(&parser.rest, character_is_blank);
    }
    size_t compared = strlen(name);
    if (!whole && strlen(typed.name) < compared) {
        compared = strlen(typed.name);
    }
    return room_text_equals((struct room_text){name, compared}, typed.name);
}

bool room_options_name_matches(const char *name, const char *text, size_t length)
{
    return name_fits(name, text, length, true);
}

bool room_options_name_starts(const char *name, const char *text, size_t length)
{
    return name_fits(name, text, length, false);
}
