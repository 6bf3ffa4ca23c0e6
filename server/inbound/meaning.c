#include "server/inbound/meaning.h"

#include <stdio.h>
#include <string.h>

#include "core/golf/settings.h"
#include "core/rooms/dictionary.h"
#include "core/text/nearest.h"
#include "core/text/sentence.h"
#include "server/inbound/command.h"
#include "server/inbound/phrasings.h"

enum {
    SLIP = 1, /* the distance of a name that is really near */
    SLIPPED_WORDS_MAX = 3,
    SLIPPED_CHAT_BYTES_MAX = 7, /* "card" is one slip from "hard"; "standings" is from no word */
    TELLING_WORD_BYTES_MIN = 5,
};

/* Words that need no answer. */
static const char PLEASANTRIES[] =
    "thanks|thank|you|thx|ty|cheers|ok|okay|cool|great|nice|lol|got|it|bye|sorry|awesome|perfect";

struct guessing {
    const char *text;
    struct phrase words;
    bool is_remark;
    struct meaning meaning;
};

/* With NULL for `label`, the button shows the command. The first guess may be `plain`. */
static void add_guess(struct guessing *guessing, const char *label, const char *command,
                      const char *rest, bool plain)
{
    struct meaning *meaning = &guessing->meaning;
    struct guess guess = {0};
    rest += strspn(rest, " ");
    rest = strlen(rest) < PHRASE_SIZE ? rest : "";
    (void)snprintf(guess.command, sizeof guess.command, "%s%s%s", command,
                   rest[0] != '\0' ? " " : "", rest);
    char typed[sizeof "/wordle " + sizeof guess.command];
    int length = snprintf(typed, sizeof typed, "/wordle %s", guess.command);
    typed[markup_undo(typed, (size_t)length)] = '\0';
    label = label != NULL ? label : typed;
    /* A button must show all that it will do. */
    bool shown = strlen(label) < sizeof guess.label && strchr(label, '\n') == NULL;
    bool wanted = meaning->count < GUESSES_OFFERED && (shown || (plain && meaning->count == 0));
    for (size_t i = 0; i < meaning->count; i++) {
        wanted = wanted && strcmp(meaning->guesses[i].command, guess.command) != 0;
    }
    if (wanted) {
        memcpy(guess.label, label, shown ? strlen(label) : 0);
        meaning->kind = plain && meaning->count == 0 ? MEANING_PLAIN : meaning->kind;
        meaning->guesses[meaning->count++] = guess;
    }
}

/* One that changes something and needs more words is explained. */
static void add_command(struct guessing *guessing, const struct command *command, bool plain)
{
    if (command->only_looks || command->arguments == NULL) {
        add_guess(guessing, NULL, command->name, "", plain && command->only_looks);
    } else {
        add_guess(guessing, NULL, "help", command->name,
                  plain && sentence_is_question(guessing->text));
    }
}

static struct fit fit_of_name(const struct guessing *guessing, const struct command *command)
{
    char way[PHRASE_SIZE];
    (void)snprintf(way, sizeof way, "%s", command->name);
    for (char *hyphen = strchr(way, '-'); hyphen != NULL; hyphen = strchr(hyphen, '-')) {
        *hyphen = ',';
    }
    return fit_of(&(struct phrasing){.ways = way}, &guessing->words, guessing->is_remark);
}

/* Of the counts above `floor`, the least. */
static int least_above(int floor, int least, int count)
{
    return count > floor && count < least ? count : least;
}

/*
 * The phrasings, and then the commands' own names, that leave just so many words unexplained.
 * Returns how many the next best leave.
 */
static int add_fits(struct guessing *guessing, int stray_words, bool may_run)
{
    int next = FIT_NONE;
    for (const struct phrasing *each = PHRASINGS; each->command != NULL; each++) {
        struct fit fit = fit_of(each, &guessing->words, guessing->is_remark);
        next = least_above(stray_words, next, fit.stray_words);
        if (fit.stray_words != stray_words || (each->is_name && !fit.leads)) {
            continue;
        }
        bool looks = each->only_looks || command_named(each->command)->only_looks;
        bool asked = each->is_name && stray_words == 0 && !sentence_is_question(guessing->text);
        add_guess(guessing, fit.detail[0] == '\0' ? each->label : NULL, each->command, fit.detail,
                  may_run && !each->is_doubtful && (looks || asked));
    }
    for (const struct command *each = command_next(NULL); each != NULL; each = command_next(each)) {
        int strays = each->summary != NULL ? fit_of_name(guessing, each).stray_words : FIT_NONE;
        next = least_above(stray_words, next, strays);
        if (strays == stray_words) {
            add_command(guessing, each, may_run);
        }
    }
    return next;
}

/* People leave out `room` and `set`, as in `join` or `early on`. */
static void add_first_word(struct guessing *guessing)
{
    const char *first = phrase_word(&guessing->words, 0);
    const char *value = NULL;
    if (setting_find(&guessing->words, 0, &value) != SETTING_COUNT && value[0] != '\0') {
        add_guess(guessing, NULL, "set", guessing->text, false);
    }
    for (const struct command *each = command_next(NULL); each != NULL; each = command_next(each)) {
        const char *word = each->find_subcommand != NULL ? each->find_subcommand(first) : NULL;
        if (word != NULL) {
            char command[PHRASE_SIZE];
            (void)snprintf(command, sizeof command, "%s %s", each->name, word);
            add_guess(guessing, NULL, command, sentence_after_word(guessing->text), false);
            return;
        }
    }
}

/* A slip in a command's name. Only a word by itself may be further from one that only looks. */
static void add_slip(struct guessing *guessing)
{
    const struct phrase *words = &guessing->words;
    const char *first = phrase_word(words, 0);
    bool lenient = words->count == 1 && !guessing->is_remark && guessing->meaning.count == 0;
    const struct command *nearest = NULL;
    int least = word_is_filler(first, false) ? 0 : NEAREST_FAR;
    for (const struct command *each = command_next(NULL); each != NULL; each = command_next(each)) {
        int distance = nearest_distance(first, each->name);
        if (distance < least && (distance <= SLIP || (lenient && each->only_looks))) {
            least = distance;
            nearest = each;
        }
    }
    if (nearest == NULL || least == 0) {
        return;
    }
    bool plain = nearest->only_looks && words->count <= SLIPPED_WORDS_MAX;
    if (!guessing->is_remark || (plain && strlen(first) > SLIPPED_CHAT_BYTES_MAX)) {
        add_guess(guessing, NULL, nearest->name, sentence_after_word(guessing->text), plain);
    }
}

static bool summary_has_a_word(const struct command *command, const struct phrase *words)
{
    for (size_t i = 0; command->summary != NULL && i < words->count; i++) {
        const char *word = phrase_word(words, i);
        if (strlen(word) >= TELLING_WORD_BYTES_MIN && !word_is_filler(word, false) &&
            strcasestr(command->summary, word) != NULL) {
            return true;
        }
    }
    return false;
}

static void add_long_shots(struct guessing *guessing)
{
    const struct phrase *words = &guessing->words;
    bool clueless = guessing->meaning.count == 0;
    if (clueless && words->count == 1 && strlen(phrase_word(words, 0)) == WORD_LENGTH) {
        add_guess(guessing, NULL, "guess", phrase_word(words, 0), false);
    }
    for (const struct command *each = command_next(NULL); each != NULL; each = command_next(each)) {
        if (clueless && each->topic != HELP_ORGANISERS && summary_has_a_word(each, words)) {
            add_command(guessing, each, false);
        }
    }
    /* Starting there, help is the last button. */
    for (size_t i = guessing->meaning.count; guessing->meaning.count < GUESSES_OFFERED; i++) {
        const struct phrasing *usual = &PHRASINGS[i % GUESSES_OFFERED];
        add_guess(guessing, usual->label, usual->command, "", false);
    }
}

static bool is_pleasantry(const struct phrase *words)
{
    size_t i = 0;
    while (word_is_listed(phrase_word(words, i), PLEASANTRIES) ||
           phrase_word(words, i)[0] == ':') { /* as Slack sends an emoji */
        i++;
    }
    return i == words->count;
}

struct meaning meaning_of(const char *text, bool is_remark)
{
    struct guessing guessing = {
        .text = text,
        .is_remark = is_remark,
        .meaning.kind = MEANING_UNSURE,
    };
    bool whole = phrase_split_start(&guessing.words, text, strlen(text));
    int stray_words = add_fits(&guessing, 0, whole);
    if (!guessing.is_remark) {
        add_first_word(&guessing);
    }
    add_slip(&guessing);
    if (guessing.meaning.count == 0 && (guessing.is_remark || is_pleasantry(&guessing.words))) {
        return (struct meaning){.kind = MEANING_CHAT};
    }
    while (stray_words != FIT_NONE && guessing.meaning.kind == MEANING_UNSURE &&
           guessing.meaning.count < GUESSES_OFFERED) {
        stray_words = add_fits(&guessing, stray_words, whole && stray_words == 1);
    }
    add_long_shots(&guessing);
    return guessing.meaning;
}
