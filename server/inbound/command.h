/* /wordle: finds the command that was typed, and runs it. */
#pragma once

#include "core/text/phrase.h"
#include "server/inbound/interactions.h"
#include "server/slack/message.h"

/* The page of help that lists it. */
enum help_topic {
    HELP_SCORES,
    HELP_PERSONAL,
    HELP_GAMES,
    HELP_ORGANISERS,
    HELP_TOPIC_COUNT,
};

struct command {
    const char *name;                         /* its first word */
    const char *arguments;                    /* for help, such as "[@player]"; or NULL */
    const char *summary;                      /* NULL keeps it out of help */
    void (*end_summary)(struct buffer *text); /* adds what follows from a table; or NULL */
    enum help_topic topic;
    bool only_looks; /* whatever follows its name, so a guess at what was meant may run it */

    /*
     * Returns the message that only its author sees, or NULL for none. Word 0 of `words` is the
     * name. Text that was too long to split leaves only its first words: see `takes_long_text`.
     */
    json_t *(*run)(const struct interaction *interaction, const struct phrase *words);

    bool takes_long_text; /* it reads `interaction->text` itself */

    /*
     * Optional: the subcommand that a word stands for, or NULL. Typed alone, that word gets a
     * suggestion. A row with this may have the name of an earlier feature's command, and then takes
     * whatever has one of its own subcommands among its words.
     */
    const char *(*find_subcommand)(const char *word);

    /*
     * Optional, and asked before all else: whether a direct message is meant for this command,
     * which then runs as if its name had been typed first. The payload has the message's `files`.
     */
    bool (*claims)(const struct interaction *interaction, const struct phrase *words);
};

/* The start of the action_id of a button whose value is a command. */
#define COMMAND_ACTION "command:"

/* Adds a button that runs `text` for whoever presses it, and answers them privately. */
void command_add_button(struct message *message, const char *label, const char *text);

/* An interaction_handler, for such a button. */
json_t *command_press(const struct interaction *interaction);

/* An interaction_handler. With no words it runs `help`. */
json_t *command_handle(const struct interaction *interaction);

/* Whether text that follows a mention of the bot is a request or a question, or nothing. */
bool command_is_meant(const char *text);

/* The command whose name begins a text, or NULL. */
const struct command *command_named(const char *text);
bool command_exists(const char *name);

/* Every feature's commands in turn: NULL gives the first, and follows the last. */
const struct command *command_next(const struct command *command);

/* "`/wordle card [@player]`" */
void command_add_usage(struct buffer *text, const struct command *command);

/* The answer to a command with bad arguments: `mistake`, our own mrkdwn, and then its usage. */
json_t *command_correct(const struct phrase *words, const char *mistake);
