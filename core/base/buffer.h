/* Growing text or bytes. A zeroed buffer is empty. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#include "core/base/memory.h"

struct buffer {
    char *bytes; /* terminated, or NULL before the first addition */
    size_t length;
    size_t capacity;
};

void buffer_add_bytes(struct buffer *buffer, const void *bytes, size_t length);
void buffer_add(struct buffer *buffer, const char *text);
void buffer_printf(struct buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Valid until the buffer next changes. */
const char *buffer_text(const struct buffer *buffer) __attribute__((returns_nonnull));

/* Empties the buffer and keeps its memory. */
void buffer_clear(struct buffer *buffer);
void buffer_release(struct buffer *buffer);

/* Moves its text into the arena, and releases it. */
char *buffer_keep(struct buffer *buffer, struct arena *arena) __attribute__((returns_nonnull));

char *arena_printf(struct arena *arena, const char *format, ...)
    __attribute__((returns_nonnull, format(printf, 2, 3)));
