#include "server/inbound/command.h"

#include <ctype.h>
#include <string.h>

#include "core/golf/settings.h"
#include "core/side/scan.h"
#include "core/text/nearest.h"
#include "server/inbound/feature.h"
#include "server/slack/direct.h"
#include "server/slack/message.h"

enum {
    FIRST_WORD_BYTES = 32,
    SLIP = 1,                /* the distance of a name that is really near */
    CHAT_WORD_BYTES_MAX = 7, /* "today", "me" and "results" open chat; "leaderboard" does not */
};

const struct command *command_next(const struct command *command)
{
    bool passed = command == NULL;
    for (const struct feature *const *feature = features(); *feature != NULL; feature++) {
        for (const struct command *each = (*feature)->commands; each != NULL && each->name != NULL;
             each++) {
            if (passed) {
                return each;
            }
            passed = each == command;
        }
    }
    return NULL;
}

void command_add_usage(struct buffer *text, const struct command *command)
{
    buffer_printf(text, "`/wordle %s", command->name);
    if (command->arguments != NULL) {
        buffer_add(text, " ");
        text_add_escaped(text, command->arguments);
    }
    buffer_add(text, "`");
}

/* What people call a command when they have not seen its name. */
static const char *usual_name(const char *word)
{
    static const struct {
        const char *word;
        const char *name;
    } OTHER_NAMES[] = {
        {"leaderboard", "leaders"}, {"top", "leaders"},      {"statistics", "stats"},
        {"streak", "stats"},        {"handicap", "stats"},   {"me", "stats"},
        {"score", "standings"},     {"scores", "standings"}, {"today", "standings"},
        {"scorecard", "card"},      {"results", "history"},  {"winners", "history"},
        {"config", "settings"},     {"commands", "help"},    {"pause", "away"},
        {"holiday", "away"},        {"vacation", "away"},    {"organizer", "organiser"},
        {"endround", "end-round"},
    };
    for (size_t i = 0; i < sizeof OTHER_NAMES / sizeof *OTHER_NAMES; i++) {
        if (strcmp(word, OTHER_NAMES[i].word) == 0) {
            return OTHER_NAMES[i].name;
        }
    }
    return word;
}

/* NULL if every command is far from `word`. One that changes something must be really near. */
static const struct command *find_nearest(const char *word)
{
    const struct command *nearest = NULL;
    int least = NEAREST_FAR;
    for (const struct command *each = command_next(NULL); each != NULL; each = command_next(each)) {
        int distance = nearest_distance(usual_name(word), each->name);
        if (distance < least && (each->only_looks || distance <= SLIP)) {
            least = distance;
            nearest = each;
        }
    }
    return nearest;
}

static const char *subcommand_of(const struct command *command, const char *word)
{
    return command->find_subcommand != NULL ? command->find_subcommand(word) : NULL;
}

static bool has_subcommand(const struct command *command, const struct phrase *words)
{
    size_t index = 1;
    while (index < words->count && subcommand_of(command, phrase_word(words, index)) == NULL) {
        index++;
    }
    return index < words->count;
}

/* NULL if no command has that name. */
static const struct command *find_named(const struct phrase *words)
{
    const struct command *found = NULL;
    for (const struct command *each = command_next(NULL); each != NULL; each = command_next(each)) {
        if (strcmp(each->name, phrase_word(words, 0)) == 0 &&
            (found == NULL || has_subcommand(each, words))) {
            found = each;
        }
    }
    return found;
}

bool command_exists(const char *name)
{
    const struct command *each = command_next(NULL);
    while (each != NULL && strcmp(each->name, name) != 0) {
        each = command_next(each);
    }
    return each != NULL;
}

static json_t *explain_mistake(const char *mistake, const struct command *nearest)
{
    struct message message = {0};
    buffer_add(&message.line, mistake);
    if (nearest != NULL) {
        buffer_add(&message.line, " Did you mean ");
        command_add_usage(&message.line, nearest);
        buffer_add(&message.line, "?");
    }
    buffer_add(&message.line, " `/wordle help` lists them all.");
    return message_finish(&message);
}

static json_t *suggest_form(const char *command, const char *word, const char *value)
{
    struct message message = {0};
    buffer_printf(&message.line, "I don't know that command. Did you mean `/wordle %s %s%s%s`?",
                  command, word, value[0] != '\0' ? " " : "", value);
    return message_finish(&message);
}

/* People leave out `room` and `set`, as in `/wordle join` or `/wordle early on`. Or NULL. */
static json_t *suggest_first_word(const struct phrase *words)
{
    for (const struct command *each = command_next(NULL); each != NULL; each = command_next(each)) {
        const char *subcommand = subcommand_of(each, phrase_word(words, 0));
        if (subcommand != NULL) {
            return suggest_form(each->name, subcommand, "");
        }
    }
    const char *value = NULL;
    enum setting setting = setting_find(words, 0, &value);
    return setting != SETTING_COUNT ? suggest_form("set", setting_name(setting), "VALUE") : NULL;
}

/* `end round` for `end-round`. Or NULL. */
static const struct command *find_hyphenated(const struct phrase *words)
{
    for (const struct command *each = command_next(NULL); each != NULL; each = command_next(each)) {
        size_t length = strlen(phrase_word(words, 0));
        if (strncmp(each->name, phrase_word(words, 0), length) == 0 && each->name[length] == '-' &&
            strcmp(&each->name[length + 1], phrase_word(words, 1)) == 0) {
            return each;
        }
    }
    return NULL;
}

static json_t *run_near_miss(const struct interaction *interaction, struct phrase *words)
{
    if (find_hyphenated(words) != NULL) {
        return explain_mistake("I don't know that command.", find_hyphenated(words));
    }
    json_t *suggestion = suggest_first_word(words);
    if (suggestion != NULL) {
        return suggestion;
    }
    const struct command *nearest = find_nearest(phrase_word(words, 0));
    if (nearest == NULL || !nearest->only_looks || !phrase_replace_first(words, nearest->name)) {
        return explain_mistake("I don't know that command.", nearest);
    }
    return find_named(words)->run(interaction, words);
}

json_t *command_correct(const struct phrase *words, const char *mistake)
{
    struct message message = {0};
    buffer_printf(&message.line, "%s Try ", mistake);
    command_add_usage(&message.line, find_named(words));
    buffer_add(&message.line, ".");
    return message_finish(&message);
}

/* False if the text is too long, which leaves at most its first word. */
static bool split(struct phrase *words, const char *text)
{
    if (phrase_split(words, text, strlen(text))) {
        return words->count > 0 || phrase_split(words, "help", strlen("help"));
    }
    struct phrase start;
    text += strspn(text, " ");
    if (phrase_split(&start, text, strnlen(text, FIRST_WORD_BYTES))) {
        const char *first = phrase_word(&start, 0);
        words->count = phrase_split(words, first, strlen(first)) ? words->count : 0;
    }
    return false;
}

bool command_is_meant(const char *text)
{
    struct phrase words;
    split(&words, text);
    const char *first = phrase_word(&words, 0);
    bool may_be_chat = words.count > 1 && (words.count > 3 || strlen(first) <= CHAT_WORD_BYTES_MAX);
    const struct command *nearest = may_be_chat ? NULL : find_nearest(first);
    return find_named(&words) != NULL ||
           (nearest != NULL && nearest->only_looks &&
            nearest_distance(usual_name(first), nearest->name) <= SLIP);
}

static bool is_side_share(const char *text)
{
    struct side_share shares[SIDE_SHARES_MAX];
    return side_scan(text, strlen(text), shares) > 0;
}

/* NULL unless it is a direct message that a command claims. */
static const struct command *find_claimant(const struct interaction *interaction,
                                           const struct phrase *words)
{
    bool direct = interaction->spoken && slack_is_direct(interaction->key.channel);
    const struct command *each = direct ? command_next(NULL) : NULL;
    while (each != NULL && (each->claims == NULL || !each->claims(interaction, words))) {
        each = command_next(each);
    }
    return each;
}

static json_t *run_claimed(const struct interaction *interaction, const struct command *command)
{
    struct buffer text = {0};
    struct phrase words;
    buffer_printf(&text, "%s %s", command->name, interaction->text);
    struct interaction named = *interaction;
    named.text = text.bytes;
    json_t *answer = split(&words, named.text) || command->takes_long_text
                         ? command->run(&named, &words)
                         : explain_mistake("That is too long for a command.", command);
    buffer_release(&text);
    return answer;
}

static json_t *run(const struct interaction *interaction)
{
    struct phrase words;
    bool whole = split(&words, interaction->text);
    const char *name = phrase_word(&words, 0);
    const struct command *claimant = find_claimant(interaction, &words);
    if (claimant != NULL) {
        return run_claimed(interaction, claimant);
    }
    /* A share that was typed after a slash has lost its first word to the command. */
    bool starts_with_puzzle = isdigit((unsigned char)name[0]) && words.count > 1;
    bool direct = slack_is_direct(interaction->key.channel);
    if (strcmp(name, "wordle") == 0 || starts_with_puzzle ||
        (direct && is_side_share(interaction->text))) {
        return message_of_mrkdwn(
            direct
                ? "A share counts only in a channel that I am in: paste it there, as an ordinary "
                  "message."
                : "To play, paste your Wordle share as an ordinary message, with no "
                  "command before it. `/wordle help` lists the commands.");
    }
    const struct command *command = find_named(&words);
    if (command == NULL) {
        return run_near_miss(interaction, &words);
    }
    if (!whole && !command->takes_long_text) {
        return explain_mistake("That is too long for a command.", command);
    }
    return command->run(interaction, &words);
}

json_t *command_handle(const struct interaction *interaction)
{
    json_t *message = run(interaction);
    if (message != NULL) {
        json_set_text(message, "response_type", "ephemeral");
    }
    return message;
}

void command_add_button(struct message *message, const char *label, const char *text)
{
    struct buffer action = {0};
    buffer_printf(&action, COMMAND_ACTION "%zu", message_button_count(message));
    message_add_button(message, block_button(label, action.bytes, text));
    buffer_release(&action);
}

static json_t *respond(struct db *db, const struct interaction *interaction, void *answer)
{
    interaction_respond(db, interaction, json_copy(answer), false);
    return NULL;
}

json_t *command_press(const struct interaction *interaction)
{
    json_t *answer = interaction->key.channel != NULL ? run(interaction) : NULL;
    if (answer != NULL) {
        interaction_transact(interaction, respond, answer);
        json_decref(answer);
    }
    return NULL;
}
