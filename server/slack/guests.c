#include "server/slack/guests.h"

#include "core/golf/anonymous.h"
#include "core/golf/guest.h"
#include "db/workspaces/people.h"
#include "server/slack/markup.h"

#define MENTION "<@" GUEST_ID_PREFIX

/* NOLINTNEXTLINE(misc-no-recursion): as deep as our own blocks */
static void find_mentions(json_t *value, json_t *texts)
{
    if (json_is_string(value) && strstr(json_string_value(value), MENTION) != NULL) {
        json_array_append(texts, value);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        find_mentions(json_array_get(value, i), texts);
    }
    for (void *each = json_object_iter(value); each != NULL;
         each = json_object_iter_next(value, each)) {
        find_mentions(json_object_iter_value(each), texts);
    }
}

/* A mention stands in mrkdwn, which has no escape for its marks: they become look-alikes. */
static void add_name(struct buffer *text, const char *name)
{
    static const char MARKS[] = "*_~`";
    static const char *const LOOK_ALIKES[] = {"∗", "ˍ", "∼", "ˋ"};
    struct buffer escaped = {0};
    text_add_name(&escaped, name, ANONYMOUS_NAME);
    for (const char *at = buffer_text(&escaped); *at != '\0'; at++) {
        const char *mark = strchr(MARKS, *at);
        if (mark != NULL) {
            buffer_add(text, LOOK_ALIKES[mark - MARKS]);
        } else {
            buffer_add_bytes(text, at, 1);
        }
    }
    buffer_release(&escaped);
}

static void write_names(struct db *db, const char *team, json_t *string)
{
    struct buffer text = {0};
    const char *rest = json_string_value(string);
    for (const char *at = NULL; (at = strstr(rest, MENTION)) != NULL;) {
        const char *id = at + strlen("<@");
        int length = (int)strcspn(id, ">");
        struct db_rows *person = db_person_request(db, team, db_printf(db, "%.*s", length, id));
        buffer_add_bytes(&text, rest, (size_t)(at - rest));
        add_name(&text, db_person_read(person).profile.name);
        rest = id + length + (id[length] == '>');
    }
    buffer_add(&text, rest);
    json_string_set(string, buffer_text(&text));
    buffer_release(&text);
}

json_t *guests_named(struct db *db, const char *team, json_t *message)
{
    json_t *texts = json_array();
    find_mentions(message, texts);
    if (json_array_size(texts) > 0) {
        /* A waiting job keeps the id, by which an erasure finds it. */
        json_t *copy = json_deep_copy(message);
        json_decref(message);
        message = copy;
        json_array_clear(texts);
        find_mentions(message, texts);
    }
    for (size_t i = 0; i < json_array_size(texts); i++) {
        write_names(db, team, json_array_get(texts, i));
    }
    json_decref(texts);
    return message;
}
