/* Any bytes give only scores in range; chat above them loses none, and quoting leaves none. */
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

#include "core/side/scan.h"
#include "core/side/scores.h"

/* The shares in `data` once `prefix` is put before it. */
static size_t count_shares(const char *prefix, const uint8_t *data, size_t size)
{
    size_t length = strlen(prefix) + size;
    char *text = malloc(length + (length == 0));
    assert(text != NULL);
    memcpy(mempcpy(text, prefix, length - size), data, size);
    struct side_share shares[SIDE_SHARES_MAX];
    size_t count = side_scan(text, length, shares);
    for (const struct side_share *share = shares; share < shares + count; share++) {
        assert(share->day >= 0);
        assert(side_score_fits(share->game, share->score));
    }
    free(text);
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t plain = count_shares("", data, size);
    size_t after_chat = count_shares("good morning\n ", data, size);
    size_t quoted = count_shares("&gt;&gt;&gt; ", data, size);
    assert(after_chat >= plain);
    assert(quoted == 0);
    return 0;
}
