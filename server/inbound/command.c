#include "server/inbound/command.h"

#include <ctype.h>
#include <string.h>

#include "core/side/scan.h"
#include "core/text/sentence.h"
#include "server/inbound/feature.h"
#include "server/inbound/meaning.h"
#include "server/slack/fields.h"

/* After a command's name, these make it the start of a remark. */
static const char REMARK_WORDS[] =
    "is|are|was|were|look|looks|seem|seems|don't|doesn't|gonna|always|"
    "what|i|i'm|you|it|as|and|but|everything";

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

static bool has_subcommand(const struct command *command, const struct phrase *words)
{
    for (size_t i = 1; command->find_subcommand != NULL && i < words->count; i++) {
        if (command->find_subcommand(phrase_word(words, i)) != NULL) {
            return true;
        }
    }
    return false;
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

const struct command *command_named(const char *text)
{
    struct phrase words;
    phrase_split_start(&words, text, strlen(text));
    return find_named(&words);
}

bool command_exists(const char *name)
{
    return command_named(name) != NULL;
}

json_t *command_correct(const struct phrase *words, const char *mistake)
{
    struct message message = {0};
    buffer_printf(&message.line, "%s Try ", mistake);
    command_add_usage(&message.line, find_named(words));
    buffer_add(&message.line, ".");
    return message_finish(&message);
}

/* What is asked, without its courtesies. Asking nothing is asking for help. */
static struct buffer request_in(const char *text)
{
    struct markup_span request = sentence_request(text);
    struct buffer asked = {0};
    struct phrase words;
    if (phrase_split(&words, request.start, request.length) && words.count == 0) {
        buffer_add(&asked, "help");
    } else {
        buffer_add_bytes(&asked, request.start, request.length);
    }
    return asked;
}

/* Names of commands are also words: "rules the world", "cup of tea", "guess I lost". */
static bool goes_on_as_remark(const struct command *command, const struct phrase *words)
{
    const char *second = phrase_word(words, 1);
    bool takes_player = command->arguments != NULL && strchr(command->arguments, '@') != NULL;
    if (words->count <= 2 || strcmp(command->name, "help") == 0) {
        return false;
    }
    return word_is_listed(second, REMARK_WORDS) ||
           (command->only_looks && word_is_listed(second, "a|the|in")) ||
           (!takes_player && strcmp(second, "of") == 0);
}

bool command_is_meant(const char *text)
{
    struct buffer asked = request_in(text);
    struct phrase words;
    phrase_split_start(&words, asked.bytes, asked.length);
    const struct command *command = find_named(&words);
    bool meant = (command != NULL && !goes_on_as_remark(command, &words)) ||
                 sentence_is_question(text) || sentence_is_question(asked.bytes) ||
                 meaning_of(asked.bytes, true).kind != MEANING_CHAT;
    buffer_release(&asked);
    return meant;
}

static bool is_side_share(const char *text)
{
    struct side_share shares[SIDE_SHARES_MAX];
    return side_scan(text, strlen(text), shares) > 0;
}

/* A share that was typed after a slash has lost its first word to the command. */
static bool is_share(const struct phrase *words)
{
    size_t first = strcmp(phrase_word(words, 0), "wordle") == 0;
    const char *number = phrase_word(words, first);
    return isdigit((unsigned char)number[*number == '#']) && strlen(number) > 2 &&
           words->count > first + 1;
}

/* NULL unless it is a direct message that a command claims. */
static const struct command *find_claimant(const struct interaction *interaction)
{
    struct phrase words;
    phrase_split_start(&words, interaction->text, strlen(interaction->text));
    bool direct = interaction->spoken && slack_is_direct(interaction->key.channel);
    const struct command *each = direct ? command_next(NULL) : NULL;
    while (each != NULL && (each->claims == NULL || !each->claims(interaction, &words))) {
        each = command_next(each);
    }
    return each;
}

/* `text` starts with a command's name. */
static json_t *run_named(const struct interaction *interaction, const char *text)
{
    struct interaction named = *interaction;
    struct phrase words;
    named.text = text;
    bool whole = phrase_split_start(&words, text, strlen(text));
    const struct command *command = find_named(&words);
    return whole || command->takes_long_text
               ? command->run(&named, &words)
               : command_correct(&words, "That is too long for a command.");
}

static json_t *offer_guesses(const struct meaning *meaning)
{
    struct message message = {0};
    buffer_add(&message.line, "I'm not sure what you mean. Is it one of these?");
    for (size_t i = 0; i < meaning->count; i++) {
        command_add_button(&message, meaning->guesses[i].label, meaning->guesses[i].command);
    }
    return message_finish(&message);
}

static json_t *run_request(const struct interaction *interaction, const char *text)
{
    struct phrase words;
    phrase_split_start(&words, text, strlen(text));
    const struct command *command = find_named(&words);
    bool direct = slack_is_direct(interaction->key.channel);
    if (is_share(&words) || (direct && is_side_share(text))) {
        return message_of_mrkdwn(
            direct ? "A share counts only in a channel that I am in. Paste it there, as an "
                     "ordinary message."
                   : "To play, paste your Wordle share as an ordinary message, with no command "
                     "before it.");
    }
    if (word_is_listed(phrase_word(&words, 0), "set|play") &&
        word_is_form_of(phrase_word(&words, 1), "a|my|me|up|reminder")) {
        command = NULL; /* as in `set a reminder` */
    }
    if (command != NULL && !command->only_looks && interaction->spoken && !direct &&
        sentence_is_question(text)) {
        command = NULL; /* "@wordle skip today?" is no order */
    }
    /* Words after a command that takes none may ask for another: `standings last month`. */
    if (command != NULL &&
        (words.count == 1 || command->arguments != NULL || !command->only_looks)) {
        return run_named(interaction, text);
    }
    struct meaning meaning = meaning_of(text, false);
    const char *meant = meaning.guesses[0].command;
    if (meaning.kind == MEANING_PLAIN && command_named(meant) != command) {
        return run_named(interaction, meant);
    }
    if (command != NULL) {
        return run_named(interaction, text);
    }
    return meaning.kind == MEANING_CHAT ? message_of_mrkdwn("Happy golfing! ⛳")
                                        : offer_guesses(&meaning);
}

static json_t *run(const struct interaction *interaction)
{
    const struct command *claimant = find_claimant(interaction);
    struct buffer text = {0};
    json_t *answer = NULL;
    if (claimant != NULL) {
        buffer_printf(&text, "%s %s", claimant->name, interaction->text);
        answer = run_named(interaction, text.bytes);
    } else {
        text = request_in(interaction->text);
        answer = run_request(interaction, text.bytes);
    }
    buffer_release(&text);
    return answer;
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

json_t *command_press(const struct interaction *interaction)
{
    if (interaction->key.channel != NULL) {
        interaction_commit_response(interaction, run(interaction));
    }
    return NULL;
}
