#include "core/base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 256
};

static void make_room(struct buffer *buffer, size_t extra)
{
    size_t needed = buffer->length + extra + 1;
    if (buffer->bytes != NULL && needed <= buffer->capacity) {
        return;
    }
    size_t doubled = buffer->capacity > 0 ? buffer->capacity * 2 : FIRST_CAPACITY;
    buffer->capacity = needed > doubled ? needed : doubled;
    buffer->bytes = memory_resize(buffer->bytes, buffer->capacity);
}

void buffer_add_bytes(struct buffer *buffer, const void *bytes, size_t length)
{
    make_room(buffer, length);
    if (length > 0) {
        memcpy(buffer->bytes + buffer->length, bytes, length);
    }
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void buffer_add(struct buffer *buffer, const char *text)
{
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    va_list first_try;
    va_copy(first_try, arguments);
    make_room(buffer, 0);
    size_t room = buffer->capacity - buffer->length;
    int written = vsnprintf(buffer->bytes + buffer->length, room, format, first_try);
    va_end(first_try);
    if (written < 0) {
        abort();
    }
    size_t length = (size_t)written;
    if (length >= room) {
        make_room(buffer, length);
        (void)vsnprintf(buffer->bytes + buffer->length, length + 1, format, arguments);
    }
    buffer->length += length;
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->bytes != NULL ? buffer->bytes : "";
}

void buffer_clear(struct buffer *buffer)
{
    buffer->length = 0;
    if (buffer->bytes != NULL) {
        buffer->bytes[0] = '\0';
    }
}

void buffer_release(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

char *buffer_keep(struct buffer *buffer, struct arena *arena)
{
    char *kept = arena_copy_text(arena, buffer_text(buffer));
    buffer_release(buffer);
    return kept;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return buffer_keep(&text, arena);
}
