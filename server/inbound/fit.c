#include "server/inbound/fit.h"

#include <stdio.h>
#include <string.h>

#include "core/golf/period.h"
#include "core/side/games.h"
#include "core/text/typed.h"
#include "core/text/typed_day.h"

struct fitting {
    const struct phrase *words;
    bool is_remark;
    bool used[PHRASE_MAX_WORDS];
    struct fit fit;
};

bool word_is_filler(const char *word, bool is_remark)
{
    return word_is_listed(word, REQUEST_FILLERS) ||
           (!is_remark && word_is_form_of(word, QUESTION_FILLERS));
}

/* False unless each word that the way asks for is there. */
static bool take_way(struct fitting *fitting, const char *way)
{
    while (*way != ';' && *way != '\0') {
        size_t i = 0;
        while (i < fitting->words->count &&
               (fitting->used[i] || !word_is_form_of(phrase_word(fitting->words, i), way))) {
            i++;
        }
        if (i == fitting->words->count) {
            return false;
        }
        fitting->used[i] = true;
        way += strcspn(way, ",;");
        way += *way == ',';
    }
    return true;
}

/* Any word could be a name, so one counts only where a name would stand. */
static bool is_name(const struct fitting *fitting, size_t index)
{
    const struct phrase *words = fitting->words;
    const char *word = phrase_word(words, index);
    if (word_is_filler(word, false) || word_is_listed(word, "everyone|everybody")) {
        return false;
    }
    bool in_place =
        index > 0 && (word_is_listed(phrase_word(words, index - 1),
                                     "for|of|is|how's|did|does|has|to|with|against|vs") ||
                      (index == 1 && fitting->used[0]));
    return phrase_mention(words, index) != NULL || strstr(word, "'s") != NULL ||
           (in_place && !fitting->is_remark);
}

/* Whether the text in `fit.detail`, which is the words from `first` to `last`, is such a detail. */
static bool is_detail(const struct fitting *fitting, enum detail detail, size_t first, size_t last)
{
    const char *text = fitting->fit.detail;
    switch (detail) {
    case DETAIL_PLAYER:
        return is_name(fitting, first) &&
               (last == first || (last == first + 1 && strpbrk(text, "<'") == NULL &&
                                  !word_is_filler(phrase_word(fitting->words, last), false)));
    case DETAIL_PERIOD:
        return leaders_period_read(text).outcome == READING_UNDERSTOOD ||
               period_read(text, 0, &(enum leaders_period){0}, &(struct period){0});
    case DETAIL_DAYS:
        return typed_days_have_shape(text);
    case DETAIL_TIME:
        return typed_time(text).flaw != MISREAD_TIME;
    case DETAIL_NUMBER:
        return text[strspn(text, "#0123456789")] == '\0';
    case DETAIL_GAME:
        return side_game_named(text) != NULL;
    case DETAIL_NONE:
        break;
    }
    return false;
}

/* False if one of the words is used already. */
static bool write_detail(struct fitting *fitting, size_t first, size_t last)
{
    const struct phrase *words = fitting->words;
    struct fit *fit = &fitting->fit;
    const char *start = phrase_rest(words, first);
    int length = (int)(phrase_rest(words, last) - start) + (int)strlen(phrase_word(words, last));
    bool mention = phrase_mention(words, first) != NULL;
    (void)snprintf(fit->detail, sizeof fit->detail, mention ? "<@%.*s>" : "%.*s", length, start);
    return memchr(&fitting->used[first], true, last - first + 1) == NULL;
}

/* The first, at its longest. */
static bool take_detail(struct fitting *fitting, enum detail detail)
{
    size_t count = detail != DETAIL_NONE ? fitting->words->count : 0;
    for (size_t first = 0; first < count; first++) {
        for (size_t end = count; end > first; end--) {
            if (write_detail(fitting, first, end - 1) &&
                is_detail(fitting, detail, first, end - 1)) {
                memset(&fitting->used[first], true, end - first);
                return true;
            }
        }
    }
    fitting->fit.detail[0] = '\0';
    return false;
}

static struct fit fit_of_way(struct fitting fitting, const char *way, enum detail detail)
{
    if (!take_way(&fitting, way)) {
        return (struct fit){.stray_words = FIT_NONE};
    }
    fitting.fit.leads = fitting.used[0];
    if (!take_detail(&fitting, detail) && *way == ';') {
        return (struct fit){.stray_words = FIT_NONE};
    }
    bool telling = false;
    for (size_t i = 0; i < fitting.words->count; i++) {
        bool filler = word_is_filler(phrase_word(fitting.words, i), fitting.is_remark);
        fitting.fit.stray_words += !fitting.used[i] && !filler;
        telling = telling || (fitting.used[i] && !filler);
    }
    /* "me" asks for statistics, but "give me a hint" does not. */
    if (!telling && fitting.fit.stray_words > 0) {
        fitting.fit.stray_words = FIT_NONE;
    }
    return fitting.fit;
}

struct fit fit_of(const struct phrasing *phrasing, const struct phrase *words, bool is_remark)
{
    struct fit best = {.stray_words = FIT_NONE};
    for (const char *way = phrasing->ways; *way != '\0'; way += *way == ';') {
        struct fit fit = fit_of_way((struct fitting){.words = words, .is_remark = is_remark}, way,
                                    phrasing->detail);
        best = fit.stray_words < best.stray_words ? fit : best;
        way += strcspn(way, ";");
    }
    return best;
}
