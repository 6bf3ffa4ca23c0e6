/* Allocation that cannot fail: every input is bounded, so running out ends the process. */
#pragma once

#include <stddef.h>

/* Zeroed. Release with free(). */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
void *memory_resize(void *block, size_t size) __attribute__((returns_nonnull));
char *memory_copy_text(const char *text) __attribute__((returns_nonnull, malloc));

/* Many allocations with one lifetime. A zeroed arena is empty. */
struct arena {
    struct arena_block *newest;
};

/* Zeroed, and aligned for any type. */
void *arena_new(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
char *arena_copy_text(struct arena *arena, const char *text) __attribute__((returns_nonnull));
void arena_release(struct arena *arena);
