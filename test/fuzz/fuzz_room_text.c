/* Feeds the same bytes to everything that reads what players type to a room. */
#undef NDEBUG
#include <assert.h>
#include <jansson.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/memory.h"
#include "core/rooms/room_options.h"
#include "core/text/markup.h"

static void check_guess(const char *text, size_t length)
{
    struct word word;
    enum word_flaw flaw = dictionary_parse(text, length, &word);
    assert(flaw == WORD_SLUR || (flaw == WORD_SOUND) == dictionary_contains(word));
    bool is_word = flaw == WORD_SOUND || flaw == WORD_UNKNOWN || flaw == WORD_SLUR;
    size_t letters = strspn(word.letters, "abcdefghijklmnopqrstuvwxyz");
    assert(letters == (is_word ? WORD_LENGTH : 0));
}

static void check_name(const char *name)
{
    assert(strpbrk(name, "=,\t\r\n") == NULL && strstr(name, "  ") == NULL);
    assert(room_options_name_matches(name, name, strlen(name)));
    json_t *string = json_string(name); /* jansson refuses anything but valid UTF-8 */
    assert(string != NULL);
    json_decref(string);
}

static void check_options(const char *text, size_t length)
{
    struct room_options options;
    struct room_mistake mistake = room_options_parse(text, length, &options);
    assert((mistake.kind == ROOM_MISTAKE_BAD_WORD) == (mistake.flaw != WORD_SOUND));
    if (mistake.kind != ROOM_MISTAKE_NONE) {
        assert(mistake.length > 0 && mistake.offset + mistake.length <= length);
        return;
    }
    check_name(options.name);
    assert(options.guess_limit >= 1 && options.guess_limit <= ROOM_GUESSES_MAX);
    assert(options.word_count <= ROOM_WORDS_MAX);
    for (int i = 0; i < options.word_count; i++) {
        assert(dictionary_contains(options.words[i]));
        for (int earlier = 0; earlier < i; earlier++) {
            assert(!dictionary_same_word(options.words[i], options.words[earlier]));
        }
    }
}

static void check_unescaped(const char *text, size_t length)
{
    char *copy = memory_new(length + 1, 1);
    memcpy(copy, text, length);
    size_t typed = markup_undo(copy, length);
    assert(typed <= length);
    check_options(copy, typed);
    free(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = (const char *)data;
    check_guess(text, size);
    check_options(text, size);
    check_unescaped(text, size);
    assert(!room_options_name_matches("a b", text, size) || size >= strlen("a b"));
    return 0;
}
