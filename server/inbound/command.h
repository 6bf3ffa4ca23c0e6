/* /wordle: finds the command that was typed, and runs it. */
#pragma once

#include "core/text/phrase.h"
#include "server/inbound/interactions.h"

/* Its place in help. */
enum command_group {
    COMMANDS_MORE,
    COMMANDS_EVERYDAY, /* the few that a player needs */
    COMMANDS_OFFICIAL,
};

struct command {
    const char *name;                         /* its first word */
    const char *arguments;                    /* for help, such as "[@player]"; or NULL */
    const char *summary;                      /* NULL keeps it out of help */
    void (*end_summary)(struct buffer *text); /* adds what follows from a table; or NULL */
    enum command_group group;
    bool only_looks; /* so a near miss of its name runs it */

    /*
     * Returns the message that only its author sees, or NULL for none. Word 0 of `words` is the
     * name. Text that was too long to split leaves only that word: see `takes_long_text`.
     */
    json_t *(*run)(const struct interaction *interaction, const struct phrase *words);

    bool takes_long_text; /* it reads `interaction->text` itself */

    /*
     * Optional: the subcommand that a word stands for, or NULL. Typed alone, that word gets a
     * suggestion. A row with this may have the name of an earlier feature's command, and then takes
     * whatever has one of its own subcommands among its words.
     */
    const char *(*find_subcommand)(const char *word);
};

/* An interaction_handler. With no words it runs `help`. */
json_t *command_handle(const struct interaction *interaction);

/* Whether text that follows a mention of the bot is a command, or nothing, rather than chat. */
bool command_is_meant(const char *text);

/* Every feature's commands in turn: NULL gives the first, and follows the last. */
const struct command *command_next(const struct command *command);

/* "`/wordle card [@player]`" */
void command_add_usage(struct buffer *text, const struct command *command);

/* The answer to a command with bad arguments: `mistake`, our own mrkdwn, and then its usage. */
json_t *command_correct(const struct phrase *words, const char *mistake);
