#include "server/game/wording/amendment.h"

#include "server/game/wording/standings.h"
#include "server/game/wording/text.h"
#include "server/slack/fields.h"

enum {
    NAMED_MAX = 5,
};

static void add_winners(struct message *message, struct winners winners)
{
    for (size_t i = 0; i < winners.count && i < NAMED_MAX; i++) {
        text_add_separator(&message->line, i, winners.count, "and");
        message_add_name(message, winners.list[i].name, winners.list[i].user);
    }
    if (winners.count > NAMED_MAX) {
        buffer_printf(&message->line, " and %zu more", winners.count - NAMED_MAX);
    }
    buffer_add(&message->line, winners.count == 0 ? "nobody" : "");
}

static void write_change(struct message *message, const struct amendment *amendment)
{
    buffer_printf(&message->line, "%s: won by ", amendment->title);
    add_winners(message, amendment->after);
    buffer_add(&message->line, " (before: ");
    add_winners(message, amendment->before);
    buffer_add(&message->line, ")");
}

static void add_new_winners(struct message *message, const struct amendment *amendments)
{
    json_t *winners = json_object();
    for (const struct amendment *each = amendments; each != NULL; each = each->next) {
        for (size_t i = 0; i < each->after.count; i++) {
            if (slack_is_id(each->after.list[i].user)) { /* a team is only named */
                json_object_set_new(winners, each->after.list[i].user, json_null());
            }
        }
    }
    size_t index = 0;
    for (void *each = json_object_iter(winners); each != NULL;
         each = json_object_iter_next(winners, each)) {
        buffer_add(&message->line, index == 0 ? " Congratulations, " : "");
        standings_list_mention(message, json_object_iter_key(each), index++,
                               json_object_size(winners));
    }
    message_printf(message, LINE_MRKDWN, "%s", index > 0 ? "!" : "");
    json_decref(winners);
}

json_t *amendment_pages(const struct amendment *amendments)
{
    struct message message = {0};
    buffer_printf(&message.line, "✏️ *A recount has changed %s.*",
                  amendments->next != NULL ? "some results" : "a result");
    add_new_winners(&message, amendments);
    size_t count = 0;
    for (const struct amendment *each = amendments; each != NULL; each = each->next) {
        struct message *place = count++ < BOARD_TOP ? &message : message_thread(&message);
        write_change(place, each);
        message_end_line(place, LINE_PLAIN);
    }
    if (count > BOARD_TOP) {
        message_printf(&message, LINE_SMALL, "…and %zu more in the thread.", count - BOARD_TOP);
    }
    return message_finish_pages(&message);
}

void amendment_add_preview(struct message *message, const struct amendment *amendments)
{
    size_t left = 0;
    for (const struct amendment *each = amendments; each != NULL; each = each->next) {
        if (left == 0) {
            write_change(message, each);
        }
        left += left > 0 || !message_end_item(message, PAGE_LIST_BYTES_MAX);
    }
    if (left > 0) {
        message_printf(message, LINE_SMALL, "…and %zu more.", left);
    }
}

json_t *amendment_ask(struct message *message, const struct amendment *amendments, json_t *order,
                      const char *confirm, const char *cancel)
{
    amendment_add_preview(message, amendments);
    json_object_set_new(order, "shown", json_integer(amendment_checksum(amendments)));
    struct buffer value = {0};
    json_write(&value, order);
    message_add_button(message, block_button_in_red(block_button("Confirm", confirm, value.bytes)));
    message_add_button(message, block_button("Cancel", cancel, NULL));
    buffer_release(&value);
    json_decref(order);
    return message_finish(message);
}

int amendment_checksum(const struct amendment *amendments)
{
    struct buffer text = {0};
    for (const struct amendment *each = amendments; each != NULL; each = each->next) {
        buffer_add(&text, each->title);
        for (size_t i = 0; i < each->after.count; i++) {
            buffer_add(&text, each->after.list[i].user);
        }
    }
    int sum = text_checksum(buffer_text(&text));
    buffer_release(&text);
    return sum;
}

json_t *amendment_facts(const struct amendment *amendments)
{
    json_t *titles = json_array();
    for (const struct amendment *each = amendments; each != NULL; each = each->next) {
        json_array_append_new(titles, json_string(each->title));
    }
    return json_pack("{s:o}", "amended", titles);
}

json_t *amendment_rewrite(struct game *game, const json_t *facts)
{
    (void)game;
    const json_t *titles = json_object_get(facts, "amended");
    if (titles == NULL) {
        return NULL;
    }
    struct message message = {0};
    buffer_add(&message.line, "✏️ *A recount has changed who won* ");
    for (size_t i = 0; i < json_array_size(titles); i++) {
        text_add_separator(&message.line, i, json_array_size(titles), "and");
        buffer_add(&message.line, json_string_value(json_array_get(titles, i)));
    }
    buffer_add(&message.line, ". `/wordle history` and `/wordle cup` have the results.");
    return message_finish_pages(&message);
}
