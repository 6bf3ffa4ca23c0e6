#include "server/base/form.h"

#include <ctype.h>
#include <openssl/crypto.h>
#include <string.h>

static bool unescape(struct buffer *out, const char *from, const char *end)
{
    buffer_clear(out);
    for (; from < end; from++) {
        char byte = *from;
        if (byte == '+') {
            byte = ' ';
        } else if (byte == '%') {
            int high = end - from > 2 ? OPENSSL_hexchar2int((unsigned char)from[1]) : -1;
            int low = high >= 0 ? OPENSSL_hexchar2int((unsigned char)from[2]) : -1;
            if (low < 0) {
                return false;
            }
            byte = (char)(high * 16 + low);
            from += 2;
        }
        buffer_add_bytes(out, &byte, 1);
    }
    return true;
}

json_t *form_parse(const char *body, size_t length)
{
    json_t *fields = json_object();
    struct buffer name = {0};
    struct buffer value = {0};
    bool valid = true;
    for (size_t at = 0, count = 0; valid && at < length; count++) {
        const char *start = body + at;
        const char *end = memchr(start, '&', length - at);
        end = end != NULL ? end : body + length;
        const char *equals = memchr(start, '=', (size_t)(end - start));
        valid = count < FORM_FIELDS_MAX && equals != NULL && unescape(&name, start, equals) &&
                unescape(&value, equals + 1, end) &&
                json_object_setn_new(fields, buffer_text(&name), name.length,
                                     json_stringn(buffer_text(&value), value.length)) == 0;
        at = (size_t)(end - body) + 1;
    }
    buffer_release(&name);
    buffer_release(&value);
    if (!valid) {
        json_decref(fields);
        return NULL;
    }
    return fields;
}

void form_escape(struct buffer *out, const char *text)
{
    for (; *text != '\0'; text++) {
        if (isalnum((unsigned char)*text) || strchr("-._~", *text) != NULL) {
            buffer_add_bytes(out, text, 1);
        } else {
            buffer_printf(out, "%%%02X", (unsigned char)*text);
        }
    }
}

void form_write(struct buffer *out, json_t *fields)
{
    struct buffer encoded = {0};
    const char *separator = "";
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(fields, name, value)
    {
        buffer_printf(out, "%s%s=", separator, name);
        separator = "&";
        buffer_clear(&encoded);
        if (!json_is_string(value)) {
            json_write(&encoded, value);
        }
        form_escape(out, json_is_string(value) ? json_string_value(value) : buffer_text(&encoded));
    }
    buffer_release(&encoded);
}
