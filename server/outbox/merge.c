#include "server/outbox/merge.h"

#include <string.h>

#include "server/outbox/search.h"
#include "server/slack/message.h"

enum {
    MERGED_BLOCKS_MAX = 25
};

static const char MERGED[] = "merged";

bool merge_is_merged(const json_t *payload)
{
    return json_true_at(payload, MERGED);
}

static bool agree_on(const json_t *one, const json_t *other, const char *member)
{
    const json_t *value = json_object_get(one, member);
    return value != NULL ? json_equal(value, json_object_get(other, member))
                         : json_object_get(other, member) == NULL;
}

static bool fit_one_message(const json_t *pages, const json_t *another)
{
    size_t bytes = 0;
    size_t size = 0;
    size_t blocks = 0;
    for (size_t i = 0; i <= json_array_size(pages); i++) {
        const json_t *page = i < json_array_size(pages) ? json_array_get(pages, i) : another;
        const char *text = json_text_at(page, "text");
        bytes += (text != NULL ? strlen(text) : 0) + strlen("\n\n");
        size += (text != NULL ? text_size(text) : 0) + strlen("\n\n");
        blocks += json_array_size(json_object_get(page, "blocks"));
    }
    return bytes <= PAGE_BYTES_MAX && size <= PAGE_SIZE_MAX && blocks <= MERGED_BLOCKS_MAX;
}

bool merge_absorb(struct job *job, const json_t *other)
{
    json_t *pages = json_object_get(job->payload, "pages");
    const json_t *other_pages = json_object_get(other, "pages");
    json_t *page = json_array_get(other_pages, 0);
    if (search_is_needed(job) || search_has_begun(job->payload) || search_has_begun(other) ||
        json_array_size(other_pages) != 1 || !agree_on(job->payload, other, "thread_ts") ||
        !agree_on(job->payload, other, JOB_EXPIRES_AT) || !fit_one_message(pages, page)) {
        return false;
    }
    json_array_append(pages, page);
    json_object_set_new(job->payload, MERGED, json_true());
    return true;
}

json_t *merge_message(const json_t *payload)
{
    const json_t *pages = json_object_get(payload, "pages");
    json_t *message = json_deep_copy(json_array_get(pages, 0));
    json_t *blocks = json_array();
    json_t *keys = json_array();
    struct buffer text = {0};
    for (size_t i = 0; i < json_array_size(pages); i++) {
        const json_t *page = json_array_get(pages, i);
        buffer_printf(&text, "%s%s", i > 0 ? "\n\n" : "", json_text_at(page, "text"));
        json_array_extend(blocks, json_object_get(page, "blocks"));
        json_array_append_new(keys, json_string(search_key_of(page)));
    }
    json_set_text(message, "text", buffer_text(&text));
    json_object_set_new(message, "blocks", blocks);
    json_object_set_new(json_object_get(json_object_get(message, "metadata"), "event_payload"),
                        "keys", keys);
    buffer_release(&text);
    return message;
}
