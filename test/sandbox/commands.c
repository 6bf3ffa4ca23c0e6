/* What a line typed into the chat means. */
#include "test/sandbox/chat.h"

#include "test/sandbox/files.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *after_word(const char *text)
{
    text += strcspn(text, " ");
    return text + strspn(text, " ");
}

/* Takes `args`. */
static bool send_text(struct chat *chat, const char *action, const char *typed, json_t *args)
{
    char *text = compose_message(chat, typed);
    bool composed = text != NULL;
    if (composed) {
        field_set_text(args, "text", text);
        chat_do(chat, action, json_incref(args));
    }
    json_decref(args);
    free(text);
    return composed;
}

/* The `count`th newest of `list` in this channel, by `user` unless that is NULL. */
static const json_t *newest(const struct chat *chat, const json_t *list, long count,
                            const char *user)
{
    for (size_t i = json_array_size(list); i-- > 0;) {
        const json_t *entry = json_array_get(list, i);
        if (field_is(entry, "channel", field_text(chat->place, "channel")) &&
            (!user || field_is(entry, "user", user)) && --count == 0) {
            return entry;
        }
    }
    return NULL;
}

static const json_t *newest_card(const struct chat *chat)
{
    const json_t *post = newest(chat, chat->posts, 1, NULL);
    for (long count = 2; post && !transcript_is_card(post); count++) {
        post = newest(chat, chat->posts, count, NULL);
    }
    return post;
}

/* Reads an optional `[3]`, `^`, `^2` or `^room`. Returns new arguments with the message's channel,
 * and its ts under `key`; NULL when there is no such message. */
static json_t *take_reference(const struct chat *chat, const char **argument, const char *user,
                              const char *key)
{
    const char *text = *argument;
    const json_t *entry = newest(chat, chat->messages, 1, user);
    if (text[0] == '[' && isdigit((unsigned char)text[1])) {
        entry = json_array_get(chat->messages, strtoul(text + 1, NULL, 10) - 1);
        *argument = after_word(text);
    } else if (text_starts(text, "^room")) {
        entry = newest_card(chat);
        *argument = after_word(text);
    } else if (text[0] == '^') {
        long count = isdigit((unsigned char)text[1]) ? strtol(text + 1, NULL, 10) : 1;
        entry = newest(chat, chat->posts, count, NULL);
        *argument = after_word(text);
    }
    return entry ? json_pack("{ss ss}", "channel", field_text(entry, "channel"), key,
                             field_text(entry, "ts"))
                 : NULL;
}

static bool share(struct chat *chat, const char *argument)
{
    char *typed = text_format(".share %s", argument);
    bool sent = send_text(chat, "say", typed, json_object());
    free(typed);
    return sent;
}

static bool reply(struct chat *chat, const char *argument)
{
    json_t *args = take_reference(chat, &argument, NULL, "thread_ts");
    return args && send_text(chat, "say", argument, args);
}

static bool edit(struct chat *chat, const char *argument)
{
    json_t *args = take_reference(chat, &argument, field_text(chat->place, "user"), "ts");
    return args && send_text(chat, "edit", argument, args);
}

static bool erase(struct chat *chat, const char *argument)
{
    json_t *args = take_reference(chat, &argument, field_text(chat->place, "user"), "ts");
    bool found = args != NULL;
    if (found) {
        chat_do(chat, "delete", args);
    }
    return found;
}

/* Takes `args`, which describe a user or a channel, and goes there. */
static void move_to(struct chat *chat, const char *kind, json_t *args)
{
    json_t *result = chat_ask(chat, kind, args);
    if (result) {
        field_set_text(chat->place, kind, field_text(result, "id"));
        chat_refresh_directory(chat);
    }
    json_decref(result);
}

static bool become(struct chat *chat, const char *argument)
{
    json_t *args = json_pack("{ss%}", "name", argument, strcspn(argument, " "));
    bool understood = *argument != '\0';
    for (const char *rest = after_word(argument); *rest; rest = after_word(rest)) {
        char *word = text_format("%.*s", (int)strcspn(rest, " "), rest);
        if (strcmp(word, "admin") == 0) {
            json_object_set_new(args, "is_admin", json_true());
        } else {
            understood = understood && travel_knows_zone(word);
            field_set_text(args, "tz", word);
        }
        free(word);
    }
    if (understood) {
        move_to(chat, "user", json_incref(args));
    }
    json_decref(args);
    return understood;
}

static bool enter(struct chat *chat, const char *argument)
{
    const char *name = argument + (*argument == '#');
    if (!*name || strchr(name, ' ')) {
        return false;
    }
    move_to(chat, "channel", json_pack("{ss}", "name", name));
    return true;
}

static bool direct(struct chat *chat, const char *line)
{
    if (!*line) {
        return false;
    }
    json_t *here = json_incref(json_object_get(chat->place, "channel"));
    move_to(chat, "channel",
            json_pack("{ss sb}", "id", field_text(chat->place, "user"), "is_im", true));
    chat_type(chat, line);
    json_object_set_new(chat->place, "channel", here);
    return true;
}

static bool rename_player(struct chat *chat, const char *argument)
{
    chat_do(chat, "user",
            json_pack("{ss ss sb}", "id", field_text(chat->place, "user"), "display_name", argument,
                      "announce", true));
    return true;
}

static bool press(struct chat *chat, const char *argument)
{
    chat_do(chat, "press", json_pack("{ss}", "label", argument));
    return true;
}

/* Values in the inputs' order, or each as Label=value. */
static bool fill(struct chat *chat, const char *argument)
{
    static const char separator[] = " | ";
    bool labelled = *argument >= 'A' && *argument <= 'Z' && strchr(argument, '=');
    json_t *values = labelled ? json_object() : json_array();
    while (*argument) {
        const char *end = strstr(argument, separator);
        size_t length = end ? (size_t)(end - argument) : strlen(argument);
        size_t label = strcspn(argument, "=");
        if (!labelled) {
            json_array_append_new(values, json_stringn(argument, length));
        } else if (label < length) {
            json_object_setn_new(values, argument, label,
                                 json_stringn(argument + label + 1, length - label - 1));
        }
        argument += length + (end ? strlen(separator) : 0);
    }
    chat_do(chat, "submit", json_pack("{so}", "values", values));
    return true;
}

static bool send_file(struct chat *chat, const char *action, const char *path)
{
    json_t *file = files_load(path);
    if (file) {
        chat_do(chat, action, json_pack("{so}", "file", file));
    } else {
        chat_complain(chat, "that file cannot be read");
    }
    return true;
}

static bool post_file(struct chat *chat, const char *path)
{
    return send_file(chat, "say", path);
}

static bool upload(struct chat *chat, const char *path)
{
    return send_file(chat, "submit", path);
}

static bool type_undelivered(struct chat *chat, const char *line, const char *delivery)
{
    if (!*line) {
        return false;
    }
    field_set_text(chat->place, "delivery", delivery);
    chat_type(chat, line);
    json_object_del(chat->place, "delivery");
    return true;
}

static bool hold(struct chat *chat, const char *argument)
{
    return type_undelivered(chat, argument, "held");
}

static bool lose(struct chat *chat, const char *argument)
{
    return type_undelivered(chat, argument, "never");
}

static bool repeat(struct chat *chat, const char *argument)
{
    chat_do(chat, "deliver", json_pack("{sI}", "event", (json_int_t)chat->event));
    return !*argument;
}

static bool deliver(struct chat *chat, const char *argument)
{
    size_t index = *argument ? strtoul(argument, NULL, 10) - 1 : 0;
    if (index >= json_array_size(chat->held)) {
        return false;
    }
    do {
        chat->event = json_integer_value(json_array_get(chat->held, index));
        json_array_remove(chat->held, index);
        repeat(chat, "");
    } while (!*argument && json_array_size(chat->held) > 0);
    return true;
}

static bool show_text(struct chat *chat, const char *argument)
{
    chat->show_text = true;
    return !*argument;
}

static bool show_blocks(struct chat *chat, const char *argument)
{
    chat->show_text = false;
    return !*argument;
}

static bool quit(struct chat *chat, const char *argument)
{
    chat->quitting = true;
    return !*argument;
}

static bool help(struct chat *chat, const char *argument);

static const struct command {
    const char *name;
    const char *arguments;
    const char *summary;
    /* False for a bad argument. NULL for the control action of the same name. */
    bool (*run)(struct chat *chat, const char *argument);
} commands[] = {
    {"share", "SCORE[*] [PUZZLE]", "share 1 to 6 or X; * is hard mode", share},
    {"as", "NAME [ZONE] [admin]", "become that player", become},
    {"channel", "NAME", "go to that channel", enter},
    {"dm", "LINE", "type LINE in a direct message to the bot", direct},
    {"invite", "", "add the bot to the channel", NULL},
    {"kick", "", "remove the bot", NULL},
    {"archive", "", "archive the channel", NULL},
    {"unarchive", "", "reopen it", NULL},
    {"reply", "[REF] TEXT", "answer in a message's thread", reply},
    {"edit", "[REF] TEXT", "change a message", edit},
    {"delete", "[REF]", "delete a message", erase},
    {"rename", "NAME", "change your display name", rename_player},
    {"press", "LABEL", "press a button", press},
    {"fill", "[Label=]VALUE[ | ...]", "submit the open modal", fill},
    {"file", "PATH", "send a file, as in .dm .file scores.csv", post_file},
    {"upload", "PATH", "submit the open modal with a file", upload},
    {"close", "", "close it", NULL},
    {"home", "", "open the Home tab", NULL},
    {"midnight", "[quiet]", "jump to the next midnight", travel_midnight},
    {"morning", "[quiet]", "jump to the next 08:00", travel_morning},
    {"at", "[YYYY-MM-DD] HH:MM[:SS] [ZONE] [quiet]", "jump there; quiet skips the tick", travel_to},
    {"sent", "YYYY-MM-DD HH:MM:SS LINE", "type LINE as sent at exactly that time", travel_sent},
    {"zone", "ZONE", "set the zone of jumps and of today", travel_zone},
    {"tick", "", "tick the server", travel_tick},
    {"time", "", "show the game time", travel_show},
    {"hold", "LINE", "type LINE, keeping its event back", hold},
    {"lose", "LINE", "type LINE, losing its event", lose},
    {"deliver", "[N]", "send the Nth held event, or all", deliver},
    {"repeat", "", "send the last event again", repeat},
    {"text", "", "show the bot's top-level text", show_text},
    {"blocks", "", "show its blocks", show_blocks},
    {"help", "", "show this", help},
    {"quit", "", "leave", quit},
};

static bool help(struct chat *chat, const char *argument)
{
    enum {
        USAGE_WIDTH = 41
    };
    (void)chat;
    puts("  A plain line is a message; \\n breaks it. \"bob: LINE\" types one line as bob.\n"
         "  REF is [3] for that message, ^ for the bot's last post, or ^room for a room's card.");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        printf("  .%s %-*s %s\n", commands[i].name, USAGE_WIDTH - (int)strlen(commands[i].name),
               commands[i].arguments, commands[i].summary);
    }
    return !*argument;
}

static void run_command(struct chat *chat, const char *name, const char *argument)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const struct command *command = &commands[i];
        if (strcmp(command->name, name) != 0) {
            continue;
        }
        if (!command->run) {
            chat_do(chat, name, NULL);
        } else if (!command->run(chat, argument)) {
            char *usage = text_format("usage: .%s %s", name, command->arguments);
            chat_complain(chat, usage);
            free(usage);
        }
        return;
    }
    chat_complain(chat, "there is no such command; .help lists them");
}

static void type_as(struct chat *chat, const char *user, const char *line)
{
    json_t *self = json_incref(json_object_get(chat->place, "user"));
    field_set_text(chat->place, "user", user);
    chat_type(chat, line);
    json_object_set_new(chat->place, "user", self);
}

void chat_type(struct chat *chat, const char *line)
{
    size_t length = strcspn(line, " ");
    bool prefixed = length > 1 && line[length - 1] == ':' && line[length] == ' ';
    const char *speaker = prefixed ? chat_find_user(chat, line, length - 1) : NULL;
    char *word = text_format("%.*s", (int)length, line);
    if (speaker) {
        type_as(chat, speaker, after_word(line));
    } else if (word[0] == '.' && isalpha((unsigned char)word[1])) {
        run_command(chat, word + 1, after_word(line));
    } else if (strcasecmp(word, "/wordle") == 0) {
        send_text(chat, "command", after_word(line), json_object());
    } else {
        send_text(chat, "say", line, json_object());
    }
    free(word);
}
