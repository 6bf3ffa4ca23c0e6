/* Prints journal entries: a heading that says who, where and for whom, then the indented body. */
#include "test/sandbox/editor.h"
#include "test/sandbox/render.h"
#include "test/sandbox/world.h"

#include <stdlib.h>
#include <string.h>

#define PEOPLES_KINDS "said,edited,deleted"

static const json_t *user_of(const struct chat *chat, const char *id)
{
    return json_object_get(json_object_get(chat->directory, "users"), id);
}

const char *transcript_user_name(const struct chat *chat, const char *id)
{
    return field_text_or(json_object_get(user_of(chat, id), "profile"), "display_name", id);
}

const char *transcript_channel_name(const struct chat *chat, const char *id)
{
    return field_text_or(json_object_get(chat->directory, "channels"), id, id);
}

bool transcript_is_card(const json_t *entry)
{
    return field_is(json_object_get(entry, "metadata"), "event_type", "room_opened");
}

/* Names the message with that ts in the entry's channel. */
static void write_reference(const struct render *render, const json_t *entry, const char *ts)
{
    const json_t *messages = render->chat->messages;
    for (size_t i = json_array_size(messages); i-- > 0;) {
        const json_t *message = json_array_get(messages, i);
        if (field_is(message, "ts", ts) &&
            field_is(message, "channel", field_text(entry, "channel"))) {
            fprintf(render->out, "[%zu]", i + 1);
            return;
        }
    }
    const json_t *posts = render->chat->posts;
    bool is_card = false;
    for (size_t i = 0; i < json_array_size(posts); i++) {
        const json_t *post = json_array_get(posts, i);
        is_card = is_card || (field_is(post, "ts", ts) && transcript_is_card(post));
    }
    fputs(is_card ? "the room's card" : "a post", render->out);
}

static void write_place(const struct render *render, const json_t *entry)
{
    const char *thread = field_text(entry, "thread_ts");
    const char *channel = field_text(entry, "channel");
    bool direct = *channel == 'D';
    if (*channel && !direct) {
        fprintf(render->out, " in #%s", transcript_channel_name(render->chat, channel));
    }
    if (direct && !field_has(entry, "to")) {
        fputs(", direct to the bot", render->out);
    }
    if (*thread && !field_is(entry, "ts", thread)) {
        fputs(", under ", render->out);
        write_reference(render, entry, thread);
    }
    if (field_has(entry, "to")) {
        fprintf(render->out, direct ? ", direct to %s" : ", only for %s",
                transcript_user_name(render->chat, field_text(entry, "to")));
    }
}

static void write_heading(const struct render *render, const json_t *entry, const char *note)
{
    bool human = text_lists(PEOPLES_KINDS, field_text(entry, "kind"));
    bool colour = render->chat->colour;
    if (human) {
        write_reference(render, entry, field_text(entry, "ts"));
        fputs(colour ? " \033[33m" : " ", render->out);
        fputs(transcript_user_name(render->chat, field_text(entry, "user")), render->out);
    } else {
        fputs(colour ? "\033[32mbot" : "bot", render->out);
    }
    write_place(render, entry);
    fprintf(render->out, "%s:%s", note, colour ? "\033[39m" : "");
}

/* On one line, which keeps a grid from filling the screen. */
static void write_said(const struct render *render, const json_t *entry)
{
    const json_t *file = json_array_get(json_object_get(entry, "files"), 0);
    if (file) {
        fputs(" (file) ", render->out);
        render_text(render, field_text(file, "name"), false);
    }
    const char *rest = field_text(entry, "text");
    while (*rest) {
        size_t length = strcspn(rest, "\n");
        char *line = text_format(" %.*s", (int)length, rest);
        render_text(render, line, true);
        free(line);
        rest += length + strspn(rest + length, "\n");
    }
}

static void write_message(const struct render *render, const json_t *entry)
{
    const json_t *blocks = json_object_get(entry, "blocks");
    fputs(field_flag(entry, "replaces") ? " (replacing the one before)\n" : "\n", render->out);
    if (blocks && !render->chat->show_text) {
        render_blocks(render, blocks);
    } else {
        render_text(render, field_text(entry, "text"), true);
    }
}

static void write_reaction(const struct render *render, const json_t *entry)
{
    char *shortcode = text_format(" :%s: on ", field_text(entry, "name"));
    render_text(render, shortcode, false);
    write_reference(render, entry, field_text(entry, "ts"));
    free(shortcode);
}

static void write_upload(const struct render *render, const json_t *entry)
{
    fprintf(render->out, " %s\n", field_text(entry, "filename"));
    render_text(render, field_text(entry, "alt_txt"), false);
}

static void write_view(const struct render *render, const json_t *entry)
{
    const json_t *view = json_object_get(entry, "view");
    const json_t *submit = json_object_get(view, "submit");
    fputs(field_is(view, "type", "home") ? " Home" : " ", render->out);
    render_text_object(render, json_object_get(view, "title"));
    fputc('\n', render->out);
    render_blocks(render, json_object_get(view, "blocks"));
    if (submit) {
        fprintf(render->out, "\n(.fill submits with \"%s\")", field_text(submit, "text"));
    }
}

static void write_errors(const struct render *render, const json_t *entry)
{
    json_t *errors = json_object_get(entry, "errors");
    for (void *at = json_object_iter(errors); at; at = json_object_iter_next(errors, at)) {
        fprintf(render->out, "\n%s", field_text(errors, json_object_iter_key(at)));
    }
}

static void write_closed(const struct render *render, const json_t *entry)
{
    (void)entry;
    fputs(" closed", render->out);
}

/* The server's lanes run side by side, so a transcript orders one step's entries by `rank`. */
static const struct kind {
    const char *name;
    int rank;
    const char *note;
    void (*write)(const struct render *render, const json_t *entry);
} kinds[] = {
    {"said", 0, "", write_said},
    {"edited", 0, " (edited)", write_said},
    {"deleted", 0, " (deleted)", write_said},
    {"reaction", 1, " (reaction)", write_reaction},
    {"post", 2, "", write_message},
    {"update", 3, " (updated)", write_message},
    {"upload", 4, " (file)", write_upload},
    {"removed", 5, " (removed)", write_said},
    {"ephemeral", 6, "", write_message},
    {"dm", 7, "", write_message},
    {"view", 8, " (view)", write_view},
    {"view_errors", 8, " (refused in the modal)", write_errors},
    {"view_closed", 8, " (modal)", write_closed},
};

static const struct kind *kind_of(const json_t *entry)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(kinds) && !field_is(entry, "kind", kinds[i].name)) {
        i++;
    }
    return &kinds[i];
}

/* Leaves out empty lines, which in a transcript belong to the script. */
static void print_indented(const char *text)
{
    for (const char *indent = "  "; *text; indent = "      ") {
        size_t length = strcspn(text, "\n");
        size_t shown = length;
        while (shown > 0 && text[shown - 1] == ' ') {
            shown--;
        }
        if (shown > 0) {
            printf("%s%.*s\n", indent, (int)shown, text);
        }
        text += length + (text[length] == '\n');
    }
}

static void note_entry(struct chat *chat, json_t *entry)
{
    if (field_is(entry, "kind", "said")) {
        json_array_append(chat->messages, entry);
    } else if (field_is(entry, "kind", "post")) {
        json_array_append(chat->posts, entry);
        chat->results +=
            field_is(json_object_get(entry, "metadata"), "event_type", "round_finished");
    }
}

static void print_entry(struct chat *chat, json_t *entry)
{
    const struct kind *kind = kind_of(entry);
    note_entry(chat, entry);
    const char *reader = field_text_or(entry, "to", field_text(chat->place, "user"));
    struct text text;
    struct render render = {chat, text_open(&text),
                            field_text_or(user_of(chat, reader), "tz", DEFAULT_ZONE)};
    write_heading(&render, entry, kind->note);
    kind->write(&render, entry);
    char *lines = text_close(&text);
    if (!chat->all_seeing) {
        editor_erase_row();
    }
    print_indented(lines);
    free(lines);
}

static bool is_visible(const struct chat *chat, const json_t *entry)
{
    if (!field_is(entry, "team", DEFAULT_TEAM)) {
        return false;
    }
    return chat->all_seeing || !field_has(entry, "to") ||
           field_is(entry, "to", field_text(chat->place, "user"));
}

static int compare_entries(const void *left, const void *right)
{
    const json_t *a = *(json_t *const *)left;
    const json_t *b = *(json_t *const *)right;
    int order = kind_of(a)->rank - kind_of(b)->rank;
    order = order ? order : strcmp(field_text(a, "channel"), field_text(b, "channel"));
    order = order ? order : strcmp(field_text(a, "to"), field_text(b, "to"));
    return order ? order : (int)(field_number(a, "seq", 0) - field_number(b, "seq", 0));
}

bool transcript_show(struct chat *chat, const json_t *entries)
{
    json_t **visible = calloc(json_array_size(entries) + 1, sizeof(json_t *));
    size_t count = 0;
    for (size_t i = 0; visible && i < json_array_size(entries); i++) {
        if (is_visible(chat, json_array_get(entries, i))) {
            visible[count++] = json_array_get(entries, i);
        }
    }
    if (count > 0 && chat->all_seeing) {
        qsort(visible, count, sizeof(json_t *), compare_entries);
    }
    for (size_t i = 0; i < count; i++) {
        print_entry(chat, visible[i]);
    }
    free(visible);
    return count > 0;
}

static bool is_public(const json_t *entry)
{
    return field_is(entry, "team", DEFAULT_TEAM) && !field_has(entry, "to");
}

void transcript_show_last(struct chat *chat, const json_t *entries, size_t count)
{
    size_t first_shown = json_array_size(entries);
    while (first_shown > 0 && count > 0) {
        count -= is_public(json_array_get(entries, --first_shown));
    }
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        if (is_public(entry)) {
            (i < first_shown ? note_entry : print_entry)(chat, entry);
        }
    }
}
