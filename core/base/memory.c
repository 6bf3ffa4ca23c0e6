#include "core/base/memory.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Blocks double, so that the many small arenas stay within what malloc serves fastest. */
enum {
    FIRST_BLOCK_BYTES = 960,
    LARGEST_BLOCK_BYTES = 32 * 1024
};

struct arena_block {
    struct arena_block *older;
    size_t used;
    size_t size;
    alignas(max_align_t) unsigned char bytes[];
};

static void *or_abort(void *block)
{
    if (block == NULL) {
        abort();
    }
    return block;
}

void *memory_new(size_t count, size_t size)
{
    return or_abort(calloc(count > 0 ? count : 1, size));
}

void *memory_resize(void *block, size_t size)
{
    return or_abort(realloc(block, size));
}

char *memory_copy_text(const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(memory_resize(NULL, size), text, size);
}

void *arena_new(struct arena *arena, size_t count, size_t size)
{
    const size_t alignment = alignof(max_align_t);
    if (size > 0 && count > SIZE_MAX / 2 / size) {
        abort();
    }
    size_t bytes = (count * size + alignment - 1) / alignment * alignment;
    struct arena_block *block = arena->newest;
    if (block == NULL || block->size - block->used < bytes) {
        size_t block_size = block != NULL ? 2 * block->size : FIRST_BLOCK_BYTES;
        block_size = block_size < LARGEST_BLOCK_BYTES ? block_size : LARGEST_BLOCK_BYTES;
        block_size = block_size > bytes ? block_size : bytes;
        block = memory_resize(NULL, sizeof *block + block_size);
        *block = (struct arena_block){.older = arena->newest, .size = block_size};
        arena->newest = block;
    }
    unsigned char *start = block->bytes + block->used;
    block->used += bytes;
    return memset(start, 0, bytes);
}

char *arena_copy_text(struct arena *arena, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(arena_new(arena, size, 1), text, size);
}

void arena_release(struct arena *arena)
{
    while (arena->newest != NULL) {
        struct arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
