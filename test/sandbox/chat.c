#include "test/sandbox/chat.h"

#include "test/sandbox/client.h"
#include "test/sandbox/editor.h"
#include "test/sandbox/world.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CONTROL_TIMEOUT_SECONDS = 60,
    REFRESH_MILLISECONDS = 150,
    MESSAGES_READ_BACK = 4,
    DEMO_HOLES = 3,
    DEMO_MOST_DAYS = 60,
};

void chat_complain(struct chat *chat, const char *message)
{
    printf("  ! %s\n", message);
    chat->failed = true;
}

json_t *chat_ask(struct chat *chat, const char *action, json_t *args)
{
    args = args ? args : json_object();
    json_object_update_missing(args, chat->place);
    char *body = json_dumps(args, JSON_COMPACT);
    char *url = text_format("%s/sandbox/%s", chat->url, action);
    struct client_answer answer = client_request(url, NULL, body, CONTROL_TIMEOUT_SECONDS);
    json_t *result = json_loads(answer.body, 0, NULL);
    int64_t status = field_number(result, "status", 200);
    if (answer.status != 200) {
        chat_complain(chat, field_text_or(result, "error", "the sandbox does not answer"));
        chat->quitting = answer.status == 0;
        json_decref(result);
        result = NULL;
    } else if (status != 200) {
        char *message = text_format("the server answered %d", (int)status);
        chat_complain(chat, status ? message : "the server does not answer");
        free(message);
    }
    free(answer.body);
    free(url);
    free(body);
    json_decref(args);
    return result;
}

bool chat_do(struct chat *chat, const char *action, json_t *args)
{
    json_t *result = chat_ask(chat, action, args);
    bool done = result != NULL;
    int64_t event = field_number(result, "event", 0);
    if (event && field_is(chat->place, "delivery", "held")) {
        json_array_append_new(chat->held, json_integer(event));
    } else if (event && !field_has(chat->place, "delivery")) {
        chat->event = event;
    }
    json_decref(result);
    return done;
}

void chat_refresh_directory(struct chat *chat)
{
    json_decref(chat->directory);
    chat->directory = chat_ask(chat, "directory", NULL);
}

const char *chat_find_user(const struct chat *chat, const char *name, size_t length)
{
    json_t *users = json_object_get(chat->directory, "users");
    for (void *at = json_object_iter(users); at; at = json_object_iter_next(users, at)) {
        const char *known = field_text(json_object_iter_value(at), "name");
        if (strlen(known) == length && strncmp(known, name, length) == 0) {
            return json_object_iter_key(at);
        }
    }
    return NULL;
}

bool chat_catch_up(struct chat *chat)
{
    if (chat->all_seeing) {
        chat_do(chat, "settle", NULL);
    }
    json_t *news = chat_ask(chat, "journal", json_pack("{sI}", "since", (json_int_t)chat->seen));
    const json_t *entries = json_object_get(news, "entries");
    chat->seen = field_number(news, "last", chat->seen);
    if (json_array_size(entries) > 0) {
        chat_refresh_directory(chat);
    }
    bool shown = transcript_show(chat, entries);
    json_decref(news);
    return shown;
}

static void run_line(struct chat *chat, const char *line)
{
    json_t *valid = json_string(line);
    if (!*line || (*line == '#' && chat->all_seeing)) {
        puts(line);
    } else if (!valid) {
        chat_complain(chat, "that line is not UTF-8");
    } else {
        if (chat->all_seeing) {
            printf(chat->colour ? "\033[1m> %s\033[0m\n" : "> %s\n", line);
        }
        chat_type(chat, line);
        chat_catch_up(chat);
    }
    json_decref(valid);
    fflush(stdout);
}

/* Plays until a result appears, and returns the days that took, or 0 if none did. */
static size_t play_demo_round(struct chat *chat)
{
    static const char *const days[DEMO_HOLES][4] = {
        {"alice: .share 4", "bob: .share X", "bob: that was brutal", ".morning"},
        {"carol: .share 2*", "bob: .share 3", "alice: .share 5", ".morning"},
        {"alice: .share 3", "bob: .share 4", "carol: .share 3", ".morning"},
    };
    int64_t results = chat->results;
    for (size_t day = 0; day < DEMO_MOST_DAYS && !chat->failed; day++) {
        run_line(chat, "");
        for (size_t i = 0; i < COUNT_OF(days[0]); i++) {
            run_line(chat, days[day % DEMO_HOLES][i]);
        }
        if (chat->results > results) {
            return day + 1;
        }
    }
    return 0;
}

static bool play_demo(struct chat *chat)
{
    run_line(chat, ".invite");
    run_line(chat, ".morning");
    size_t days = play_demo_round(chat);
    /* That only finished a round left open by an earlier run. */
    if (days > 0 && days < DEMO_HOLES) {
        days = play_demo_round(chat);
    }
    if (days == 0) {
        chat_complain(chat, "the demonstration round did not finish");
    } else {
        run_line(chat, "alice: /wordle link new");
    }
    return days > 0;
}

static char *prompt_of(const struct chat *chat)
{
    return text_format("%s in #%s> ", transcript_user_name(chat, field_text(chat->place, "user")),
                       transcript_channel_name(chat, field_text(chat->place, "channel")));
}

/* Shows what others do until a line is entered. False at the end of input. */
static bool wait_for_line(struct chat *chat, struct editor *editor)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    char *prompt = prompt_of(chat);
    enum editor_result result = EDITOR_TYPING;
    for (bool changed = true; result == EDITOR_TYPING && !chat->quitting;) {
        if (changed) {
            editor_draw(editor, prompt);
        }
        changed = poll(&input, 1, REFRESH_MILLISECONDS) > 0;
        if (changed) {
            result = editor_read(editor);
        } else {
            changed = chat_catch_up(chat);
        }
    }
    editor_erase_row();
    printf("%s%s\n", prompt, result == EDITOR_ENTERED ? editor->previous : "");
    free(prompt);
    return result == EDITOR_ENTERED;
}

static void read_terminal(struct chat *chat)
{
    struct editor editor = {0};
    chat->all_seeing = false;
    editor_start();
    puts("\nType a message, /wordle help, /wordle room new, .share 4 or .morning.\n"
         ".press Join presses a button, .help lists the rest, and Ctrl-D leaves.");
    while (!chat->quitting && wait_for_line(chat, &editor)) {
        if (editor.previous[0] != '\0') {
            run_line(chat, editor.previous);
        }
    }
    editor_stop();
}

static void read_script(struct chat *chat)
{
    char *line = NULL;
    size_t room = 0;
    while (!chat->quitting && getline(&line, &room, stdin) >= 0) {
        line[strcspn(line, "\r\n")] = '\0';
        run_line(chat, line);
    }
    free(line);
}

/* Someone who joins late sees the last few messages, and can refer to all. */
static void read_back(struct chat *chat)
{
    json_t *journal = chat_ask(chat, "journal", json_pack("{si}", "since", 0));
    chat->seen = field_number(journal, "last", 0);
    transcript_show_last(chat, json_object_get(journal, "entries"), MESSAGES_READ_BACK);
    json_decref(journal);
}

static bool join(struct chat *chat, const json_t *options)
{
    json_t *servers = json_object_get(options, "servers");
    json_t *journal = chat_ask(chat, "journal", json_pack("{si}", "since", -1));
    chat->seen = field_number(journal, "last", 0);
    json_decref(journal);
    if (chat->failed || (json_array_size(servers) > 0 &&
                         !chat_do(chat, "configure", json_pack("{sO}", "servers", servers)))) {
        return false;
    }
    char *commands[] = {text_format(".as %s", field_text_or(options, "as", "alice")),
                        text_format(".channel %s", field_text_or(options, "channel", "wordle"))};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        chat_type(chat, commands[i]);
        free(commands[i]);
    }
    if (chat->interactive && !chat->failed && !field_flag(options, "demo")) {
        read_back(chat);
    }
    return !chat->failed;
}

int chat_run(const json_t *options)
{
    struct chat chat = {
        .url = field_text(options, "url"),
        .interactive = isatty(STDIN_FILENO),
        .all_seeing = true,
        .colour = isatty(STDOUT_FILENO) && !getenv("NO_COLOR"),
        .place = json_pack("{ss}", "zone", DEFAULT_ZONE),
        .messages = json_array(),
        .posts = json_array(),
        .held = json_array(),
    };
    bool ready = join(&chat, options) && (!field_flag(options, "demo") || play_demo(&chat));
    if (ready && chat.interactive) {
        read_terminal(&chat);
    } else if (ready) {
        read_script(&chat);
    }
    json_t *owned[] = {chat.place, chat.directory, chat.messages, chat.posts, chat.held};
    for (size_t i = 0; i < COUNT_OF(owned); i++) {
        json_decref(owned[i]);
    }
    return ready && (chat.interactive || !chat.failed) ? EXIT_SUCCESS : EXIT_FAILURE;
}
