/* For LD_PRELOAD. The only name is slack.test, for 127.0.0.1, and its first two look-ups hang. */
#include <dlfcn.h>
#include <netdb.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                struct addrinfo **found)
{
    static atomic_int lookups;
    if (name == NULL || (strcmp(name, "slack.test") != 0 && strcmp(name, "127.0.0.1") != 0)) {
        return EAI_NONAME;
    }
    if (strcmp(name, "slack.test") == 0 && atomic_fetch_add(&lookups, 1) < 2) {
        for (;;) {
            pause();
        }
    }
    int (*next)(const char *, const char *, const struct addrinfo *, struct addrinfo **) = NULL;
    *(void **)&next = dlsym(RTLD_NEXT, "getaddrinfo");
    return next("127.0.0.1", service, hints, found);
}
