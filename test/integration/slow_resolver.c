/*
 * For LD_PRELOAD. The only name is slack.test, for 127.0.0.1. Its first HANGS look-ups never end,
 * and the others take SECONDS.
 */
#include <dlfcn.h>
#include <limits.h>
#include <netdb.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int setting(const char *name)
{
    const char *text = getenv(name);
    return text != NULL ? (int)strtol(text, NULL, 10) : 0;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                struct addrinfo **found)
{
    static atomic_int lookups;
    if (name == NULL || (strcmp(name, "slack.test") != 0 && strcmp(name, "127.0.0.1") != 0)) {
        return EAI_NONAME;
    }
    if (strcmp(name, "slack.test") == 0) {
        bool hangs = atomic_fetch_add(&lookups, 1) < setting("HANGS");
        sleep(hangs ? INT_MAX : (unsigned)setting("SECONDS"));
    }
    int (*next)(const char *, const char *, const struct addrinfo *, struct addrinfo **) = NULL;
    *(void **)&next = dlsym(RTLD_NEXT, "getaddrinfo");
    return next("127.0.0.1", service, hints, found);
}
