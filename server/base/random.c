#include "server/base/random.h"

#include <stdlib.h>
#include <unistd.h>

#include "server/base/log.h"

void random_bytes(void *bytes, size_t length)
{
    if (getentropy(bytes, length) != 0) {
        log_error("the kernel has no random bytes");
        abort();
    }
}

int64_t random_int64(void)
{
    uint64_t bits = 0;
    random_bytes(&bits, sizeof bits);
    return (int64_t)(bits >> 1);
}
