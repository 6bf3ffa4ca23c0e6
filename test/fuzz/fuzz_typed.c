/* Any bytes as a command's text: the splitter and the parsers keep their headers' promises. */
#include "core/golf/leaders.h"
#include "core/golf/settings.h"
#include "core/text/nearest.h"
#include "core/text/phrase.h"
#include "core/text/typed.h"
#include "core/text/typed_day.h"
#include "core/weekly/squad_order.h"
#include "server/app/features.h"
#include "server/inbound/command.h"
#include "server/inbound/meaning.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static struct reading typed_setting(enum setting setting, const char *text)
{
    return settings_read(&(struct settings){0}, setting, text, (struct zones){0});
}

static struct reading typed_holes(const char *text)
{
    return typed_setting(SETTING_HOLES, text);
}

static struct reading typed_replies(const char *text)
{
    return typed_setting(SETTING_REPLIES, text);
}

static struct reading typed_drop(const char *text)
{
    return typed_setting(SETTING_DROP, text);
}

static struct reading typed_ties(const char *text)
{
    return typed_setting(SETTING_TIES, text);
}

enum {
    CHOOSABLE_ZONES = 9
};

/* Those after the first CHOOSABLE_ZONES must never be the answer. */
static const char *const zones[] = {
    "UTC",
    "Europe/Berlin",
    "Europe/Dublin",
    "Asia/Kolkata",
    "America/Los_Angeles",
    "America/New_York",
    "America/Argentina/Buenos_Aires",
    "America/Buenos_Aires",
    "Australia/West",
    "CET",
    "Etc/GMT+2",
    "US/Pacific",
    "posix/Europe/Berlin",
};

static struct reading read_zone(const char *text)
{
    return typed_zone(text, zones, sizeof zones / sizeof *zones);
}

enum {
    TODAY = 2015,
    LAST_DAY = 3000000, /* beyond the year 9999 */
};

static struct reading read_past_day(const char *text)
{
    return typed_day(text, TODAY, DAY_PAST);
}

static struct reading read_coming_days(const char *text)
{
    int last = 0;
    struct reading first = typed_days(text, TODAY, DAY_FUTURE, &last);
    assert(first.outcome != READING_UNDERSTOOD || last >= first.value);
    return first;
}

static const struct parser {
    struct reading (*parse)(const char *text);
    int least;
    int most;
} parsers[] = {
    {typed_switch, 0, 1},
    {typed_holes, 1, 18},
    {typed_replies, REPLIES_CHANNEL, REPLIES_BOARD},
    {typed_drop, 0, ROUND_DROP_MAX},
    {typed_ties, TIES_SHARE, TIES_COUNTBACK},
    {leaders_period_read, LEADERS_WEEK, LEADERS_ALL},
    {typed_time, 0, 24 * 60 - 1},
    {typed_morning, 0, 24 * 60 - 1},
    {read_past_day, 0, LAST_DAY},
    {read_coming_days, 0, LAST_DAY},
    {read_zone, 0, CHOOSABLE_ZONES - 1},
};

static void check_parser(const struct parser *parser, const char *text)
{
    struct reading reading = parser->parse(text);
    if (reading.outcome == READING_UNDERSTOOD) {
        assert(reading.value >= parser->least && reading.value <= parser->most);
        assert(reading.choice_count == 0);
        return;
    }
    assert(reading.flaw != MISREAD_NOTHING);
    assert(reading.outcome == READING_UNKNOWN || reading.choice_count > 0);
    for (size_t i = 0; i < reading.choice_count; i++) {
        assert(parser->parse(reading.choices[i]).outcome == READING_UNDERSTOOD);
    }
}

static void check_words(const char *text, size_t length)
{
    struct phrase phrase;
    if (!phrase_split(&phrase, text, length)) {
        assert(phrase.count == 0);
    }
    for (size_t i = 0; i < phrase.count; i++) {
        const char *word = phrase_word(&phrase, i);
        assert(word[0] != '\0' && strpbrk(word, " \t\n") == NULL);
        assert(strncmp(phrase_rest(&phrase, i), word, strlen(word)) == 0);
        assert(nearest_distance(word, phrase_word(&phrase, 0)) <= NEAREST_FAR);
    }
}

static void check_squad_order(const char *text)
{
    struct arena arena = {0};
    struct squad_order order = squad_order_read(&arena, text);
    if (order.flaw == SQUAD_ORDER_SOUND && order.name[0] != '\0') {
        assert(strlen(order.name) <= SQUAD_NAME_BYTES_MAX && strpbrk(order.name, "\n@") == NULL);
        assert(order.name[0] != ' ' && squad_names_agree(order.name, order.name));
    }
    arena_release(&arena);
}

static void check_meaning(const char *text)
{
    features_hand_down();
    command_is_meant(text);
    struct meaning meaning = meaning_of(text, false);
    assert(meaning.kind != MEANING_UNSURE || meaning.count == GUESSES_OFFERED);
    for (size_t i = 0; i < meaning.count; i++) {
        assert(command_named(meaning.guesses[i].command) != NULL);
        assert(meaning.kind == MEANING_PLAIN || meaning.guesses[i].label[0] != '\0');
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_words((const char *)data, size);
    char *text = strndup((const char *)data, size);
    assert(text != NULL);
    for (size_t i = 0; i < sizeof parsers / sizeof *parsers; i++) {
        check_parser(&parsers[i], text);
    }
    check_squad_order(text);
    check_meaning(text);
    free(text);
    return 0;
}
