/* Any bytes give only shares in range; chat above them loses none, and quoting leaves none. */
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "core/shares/share.h"

static void count_share(const struct share *share, void *context)
{
    assert(share->puzzle >= 0 && share->puzzle <= PUZZLE_MAX);
    assert(share->score >= 1 && share->score <= SCORE_FAILED);
    size_t *count = context;
    ++*count;
}

/* The shares in `data` once `prefix` is put before it. */
static size_t count_shares(const char *prefix, const uint8_t *data, size_t size)
{
    size_t prefix_size = strlen(prefix);
    char *text = malloc(prefix_size + size + 1);
    assert(text != NULL);
    memcpy(stpcpy(text, prefix), data, size);
    size_t count = 0;
    share_scan(text, prefix_size + size, count_share, &count);
    free(text);
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t plain = 0;
    share_scan((const char *)data, size, count_share, &plain);
    size_t after_chat = count_shares("good morning\n ", data, size);
    size_t quoted = count_shares("&gt;&gt;&gt; ", data, size);
    assert(after_chat >= plain);
    assert(quoted == 0);
    return 0;
}
