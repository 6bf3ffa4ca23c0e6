#include "test/sandbox/fields.h"

#include <curl/curl.h>
#include <inttypes.h>
#include <microhttpd.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

const char *field_text_or(const json_t *object, const char *key, const char *fallback)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value && *value ? value : fallback;
}

const char *field_text(const json_t *object, const char *key)
{
    return field_text_or(object, key, "");
}

bool field_has(const json_t *object, const char *key)
{
    return *field_text(object, key) != '\0';
}

bool field_is(const json_t *object, const char *key, const char *value)
{
    return strcmp(field_text(object, key), value) == 0;
}

int64_t field_number(const json_t *object, const char *key, int64_t fallback)
{
    const json_t *value = json_object_get(object, key);
    if (json_is_number(value)) {
        return (int64_t)json_number_value(value);
    }
    return field_has(object, key) ? strtoll(field_text(object, key), NULL, 10) : fallback;
}

bool field_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key)) || field_is(object, key, "true") ||
           field_number(object, key, 0) == 1;
}

void field_set_text(json_t *object, const char *key, const char *value)
{
    json_object_set_new(object, key, json_string(value));
}

void field_copy(json_t *to, const json_t *from, const char *key)
{
    json_t *value = json_object_get(from, key);
    if (value) {
        json_object_set(to, key, value);
    }
}

json_t *field_ensure(json_t *object, const char *key, json_t *(*empty)(void))
{
    if (!json_object_get(object, key)) {
        json_object_set_new(object, key, empty());
    }
    return json_object_get(object, key);
}

size_t field_count(const json_t *list, const char *key, const char *value)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        count += field_is(json_array_get(list, i), key, value);
    }
    return count;
}

json_t *form_decode(const char *form)
{
    json_t *fields = json_object();
    char *copy = text_format("%s", form);
    for (char *plus = strchr(copy, '+'); plus; plus = strchr(plus, '+')) {
        *plus = ' ';
    }
    char *rest = NULL;
    for (char *pair = strtok_r(copy, "&", &rest); pair; pair = strtok_r(NULL, "&", &rest)) {
        char *value = strchr(pair, '=');
        if (value) {
            *value++ = '\0';
            MHD_http_unescape(pair);
            MHD_http_unescape(value);
            field_set_text(fields, pair, value);
        }
    }
    free(copy);
    return fields;
}

char *form_encode(json_t *fields)
{
    struct text text;
    FILE *out = text_open(&text);
    const char *separator = "";
    for (void *at = json_object_iter(fields); at; at = json_object_iter_next(fields, at)) {
        const char *key = json_object_iter_key(at);
        char *value = curl_easy_escape(NULL, field_text(fields, key), 0);
        fprintf(out, "%s%s=", separator, key);
        for (const char *next = value; next && *next;) {
            bool space = text_starts(next, "%20");
            fputc(space ? '+' : *next, out);
            next += space ? strlen("%20") : 1;
        }
        curl_free(value);
        separator = "&";
    }
    return text_close(&text);
}

FILE *text_open(struct text *text)
{
    text->stream = open_memstream(&text->data, &text->size);
    if (!text->stream) {
        perror("wordle-golf-sandbox");
        abort();
    }
    return text->stream;
}

char *text_close(struct text *text)
{
    fclose(text->stream);
    text->stream = NULL;
    return text->data;
}

char *text_format(const char *format, ...)
{
    struct text text;
    FILE *out = text_open(&text);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(out, format, arguments);
    va_end(arguments);
    return text_close(&text);
}

bool text_starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

size_t text_characters(const char *utf8)
{
    size_t count = 0;
    for (; *utf8; utf8++) {
        count += ((unsigned char)*utf8 & 0xC0U) != 0x80U;
    }
    return count;
}

bool text_lists(const char *list, const char *word)
{
    while (*list) {
        size_t length = strcspn(list, ",");
        if (length == strlen(word) && text_starts(list, word)) {
            return true;
        }
        list += length + (list[length] == ',');
    }
    return false;
}

bool text_save_number(const char *path, int64_t number)
{
    char *draft = text_format("%s.new", path);
    FILE *file = fopen(draft, "w");
    bool saved = file != NULL;
    if (file) {
        saved = fprintf(file, "%" PRId64 "\n", number) > 0;
        saved = fclose(file) == 0 && saved && rename(draft, path) == 0;
    }
    if (!saved) {
        perror(path);
    }
    free(draft);
    return saved;
}
