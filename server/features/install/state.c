#include "server/features/install/state.h"

#include <inttypes.h>
#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/calendar.h"
#include "server/base/random.h"

enum {
    EXPIRY_DIGITS = 16,
    RANDOM_BYTES = 16,
    SIGNED_DIGITS = EXPIRY_DIGITS + 2 * RANDOM_BYTES,
};

static bool is_hex(const char *text, size_t length)
{
    return text != NULL && strspn(text, "0123456789ABCDEF") == length && text[length] == '\0';
}

static void write_hex(char *out, const unsigned char *bytes, size_t length)
{
    OPENSSL_buf2hexstr_ex(out, 2 * length + 1, NULL, bytes, length, '\0');
}

static void write_random(char *out)
{
    unsigned char bytes[RANDOM_BYTES];
    random_bytes(bytes, sizeof bytes);
    write_hex(out, bytes, sizeof bytes);
}

/* Fills in the signature, after the expiry and the nonce. */
static void sign(struct state *state, const char *key, const char *browser)
{
    char message[STATE_SECRET_SIZE + SIGNED_DIGITS];
    unsigned char digest[SHA256_DIGEST_LENGTH];
    snprintf(message, sizeof message, "%.*s%.*s", STATE_SECRET_SIZE - 1, browser, SIGNED_DIGITS,
             state->text);
    if (HMAC(EVP_sha256(), key, (int)strlen(key), (const unsigned char *)message, strlen(message),
             digest, NULL) == NULL) {
        abort();
    }
    write_hex(state->text + SIGNED_DIGITS, digest, sizeof digest);
}

struct browser_secret state_browser_secret(const char *cookie)
{
    struct browser_secret secret;
    if (is_hex(cookie, sizeof secret.text - 1)) {
        memcpy(secret.text, cookie, sizeof secret.text);
    } else {
        write_random(secret.text);
    }
    return secret;
}

struct state state_new(const char *key, const struct browser_secret *browser, int64_t now)
{
    struct state state;
    snprintf(state.text, sizeof state.text, "%0*" PRIX64, EXPIRY_DIGITS,
             (uint64_t)(now + STATE_LIFE_SECONDS * INSTANT_SECOND));
    write_random(state.text + EXPIRY_DIGITS);
    sign(&state, key, browser->text);
    return state;
}

bool state_is_valid(const char *key, const char *cookie, const char *state, int64_t now)
{
    if (!is_hex(cookie, STATE_SECRET_SIZE - 1) || !is_hex(state, STATE_SIZE - 1)) {
        return false;
    }
    struct state expected;
    char expiry[EXPIRY_DIGITS + 1] = {0};
    memcpy(expected.text, state, sizeof expected.text);
    memcpy(expiry, state, EXPIRY_DIGITS);
    sign(&expected, key, cookie);
    return CRYPTO_memcmp(expected.text, state, sizeof expected.text) == 0 &&
           now < strtoll(expiry, NULL, 16);
}
