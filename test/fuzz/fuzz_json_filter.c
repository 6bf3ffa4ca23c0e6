/* The filter against jansson: the same texts pass, and what is kept is the same but for `unread`.
 */
#include <assert.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "server/base/json_filter.h"

enum {
    FLAGS = JSON_DECODE_ANY | JSON_ALLOW_NUL
};

static const char *const UNREAD[] = {"x", "blocks", NULL};

static void remove_unread(json_t *value)
{
    for (const char *const *name = UNREAD; *name != NULL; name++) {
        json_object_del(value, *name);
    }
    for (void *member = json_object_iter(value); member != NULL;
         member = json_object_iter_next(value, member)) {
        remove_unread(json_object_iter_value(member));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        remove_unread(json_array_get(value, i));
    }
}

/* Well-formed JSON that jansson cannot hold: a lone surrogate, a NUL in a name, a huge number. */
static bool is_beyond_jansson(const json_error_t *error)
{
    return strstr(error->text, "invalid Unicode") != NULL ||
           json_error_code(error) == json_error_null_byte_in_key ||
           json_error_code(error) == json_error_numeric_overflow;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = (const char *)data;
    json_t *sifted = NULL;
    json_error_t error;
    enum filter_result result = json_filter(text, size, UNREAD, &sifted);
    assert((sifted != NULL) == (result == FILTER_PASSED));
    json_t *whole = json_loadb(text, size, FLAGS, &error);
    if (result == FILTER_MALFORMED) {
        /* jansson passes over a NUL byte after a number or a word. */
        assert(whole == NULL || memchr(text, '\0', size) != NULL);
    } else if (result == FILTER_PASSED && whole == NULL) {
        assert(is_beyond_jansson(&error));
    } else if (result == FILTER_PASSED) {
        /* A name that is spelled with escapes is kept. */
        if (memmem(text, size, "\\u", 2) != NULL) {
            remove_unread(sifted);
        }
        remove_unread(whole);
        assert(json_equal(sifted, whole));
    }
    json_decref(whole);
    json_decref(sifted);
    return 0;
}
