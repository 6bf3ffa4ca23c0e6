/*
 * OAuth's `state`. It is signed together with a secret that the browser keeps in a cookie, so it is
 * of use in that browser only, and handing one out costs no storage.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    STATE_LIFE_SECONDS = 10 * 60,
    STATE_SECRET_SIZE = 32 + 1,
    STATE_SIZE = 16 + 32 + 64 + 1, /* expiry, nonce and signature, in hexadecimal */
};

struct browser_secret {
    char text[STATE_SECRET_SIZE];
};

struct state {
    char text[STATE_SIZE];
};

/* The cookie's secret, which several tabs share; or, if it is NULL or holds none, a new one. */
struct browser_secret state_browser_secret(const char *cookie);

struct state state_new(const char *key, const struct browser_secret *browser, int64_t now);

/* Whether we made it for this browser, and it has not expired. Both texts may be NULL. */
bool state_is_valid(const char *key, const char *cookie, const char *state, int64_t now);
