#include "core/weekly/squad_order.h"

#include <string.h>

#include "core/text/character.h"
#include "core/text/markup.h"
#include "core/text/phrase.h"
#include "core/text/utf8.h"

enum squad_order_flaw squad_name_check(const char *name)
{
    size_t length = strlen(name);
    int characters = 0;
    bool printable = character_any_is_visible(name);
    for (size_t at = 0; at < length; characters++) {
        printable &= character_is_printable(utf8_take(name, length, &at));
    }
    if (characters > SQUAD_NAME_CHARACTERS_MAX) {
        return SQUAD_ORDER_NAME_TOO_LONG;
    }
    return printable ? SQUAD_ORDER_SOUND : SQUAD_ORDER_NAME_UNPRINTABLE;
}

/* In place. Leaves single spaces between the words, and none around them. */
static void close_up(char *text, size_t length)
{
    size_t end = 0;
    bool apart = false;
    for (size_t at = 0; at < length;) {
        size_t start = at;
        if (character_is_blank(utf8_take(text, length, &at))) {
            apart = end > 0;
            continue;
        }
        if (apart) {
            text[end++] = ' ';
        }
        memmove(&text[end], &text[start], at - start);
        end += at - start;
        apart = false;
    }
    text[end] = '\0';
}

/* Returns the text without these around it, or as it is unless it has both. */
static char *unwrap(char *text, const char *opening, const char *closing)
{
    size_t length = strlen(text);
    if (length <= strlen(opening) + strlen(closing) ||
        strncmp(text, opening, strlen(opening)) != 0 ||
        strcmp(&text[length - strlen(closing)], closing) != 0) {
        return text;
    }
    text[length - strlen(closing)] = '\0';
    text += strlen(opening);
    close_up(text, strlen(text));
    return text;
}

static const char *name_in(struct arena *arena, struct markup_span span, bool follows_players)
{
    static const char *const WRAPPERS[][2] = {
        {"", ","},  {"*", "*"}, {"_", "_"}, {"`", "`"}, {"\"", "\""},
        {"“", "”"}, {"„", "“"}, {"«", "»"}, {"'", "'"}, {"‘", "’"},
    };
    char *name = memcpy(arena_new(arena, span.length + 1, 1), span.start, span.length);
    close_up(name, markup_undo(name, span.length));
    if (follows_players) {
        name = unwrap(unwrap(name, "to ", ""), "from ", "");
    }
    if (strchr(name, ':') == strrchr(name, ':')) {
        name = unwrap(name, "", ":"); /* two could be an emoji's */
    }
    for (size_t i = 0; i < sizeof WRAPPERS / sizeof *WRAPPERS; i++) {
        name = unwrap(name, WRAPPERS[i][0], WRAPPERS[i][1]);
    }
    return name;
}

static void take_words(struct arena *arena, struct squad_order *order, struct markup_span span)
{
    struct phrase words;
    if (phrase_split(&words, span.start, span.length)) {
        const char *all = phrase_rest(&words, 0);
        if (all[0] == '\0' || strcmp(all, "and") == 0 || strcmp(all, "&") == 0) {
            return;
        }
    }
    bool is_second = order->name[0] != '\0';
    order->name = name_in(arena, span, order->player_count > 0);
    order->flaw = is_second || strchr(order->name, '@') != NULL ? SQUAD_ORDER_NOT_MENTIONS
                                                                : squad_name_check(order->name);
}

static void take_player(struct arena *arena, struct squad_order *order, const char *user)
{
    for (size_t i = 0; i < order->player_count; i++) {
        if (strcmp(order->players[i], user) == 0) {
            return;
        }
    }
    order->players[order->player_count++] = arena_copy_text(arena, user);
}

struct squad_order squad_order_read(struct arena *arena, const char *text)
{
    size_t length = strlen(text);
    struct squad_order order = {
        .name = "", .players = arena_new(arena, length / strlen("<@U>") + 1, sizeof(char *))};
    size_t taken = 0;
    for (size_t at = 0; at < length; at++) {
        struct markup_link link;
        struct phrase word;
        if (markup_read_link(text, length, at, &link) &&
            phrase_split(&word, &text[at], link.end - at) && phrase_mention(&word, 0) != NULL) {
            take_words(arena, &order, (struct markup_span){&text[taken], at - taken});
            take_player(arena, &order, phrase_mention(&word, 0));
            taken = link.end;
        }
    }
    take_words(arena, &order, (struct markup_span){&text[taken], length - taken});
    return order;
}
