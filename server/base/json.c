#include "server/base/json.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/memory.h"
#include "server/base/json_filter.h"

static void *allocate(size_t size)
{
    return memory_resize(NULL, size);
}

void json_setup(void)
{
    json_set_alloc_funcs(allocate, free);
    json_object_seed(0);
}

json_t *json_parse_object(const char *text, size_t length, const char *const *unread,
                          const char **why)
{
    static const char *const NONE[] = {NULL};
    json_t *value = NULL;
    enum filter_result sifted = json_filter(text, length, unread != NULL ? unread : NONE, &value);
    if (json_is_object(value)) {
        return value;
    }
    json_decref(value);
    if (why != NULL) {
        *why = sifted == FILTER_TOO_DEEP          ? "the JSON is nested too deeply"
               : sifted == FILTER_TOO_MANY_VALUES ? "the JSON has too many values"
                                                  : "the body is not a JSON object";
    }
    return NULL;
}

static int append(const char *bytes, size_t length, void *out)
{
    buffer_add_bytes(out, bytes, length);
    return 0;
}

void json_write(struct buffer *out, const json_t *value)
{
    json_dump_callback(value, append, out, JSON_COMPACT | JSON_ENCODE_ANY);
}

const char *json_text_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    const char *text = json_string_value(value);
    return text != NULL && strlen(text) == json_string_length(value) ? text : NULL;
}

int64_t json_int_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

bool json_true_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_true(value);
}

bool json_text_is(const json_t *object, const char *key, const char *expected)
{
    const char *text = json_text_at(object, key);
    return text != NULL && strcmp(text, expected) == 0;
}

void json_set_text(json_t *object, const char *key, const char *text)
{
    if (text != NULL) {
        json_object_set_new(object, key, json_string(text));
    } else {
        json_object_del(object, key);
    }
}
