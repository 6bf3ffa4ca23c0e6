#include "server/slack/signature.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/memory.h"
#include "server/base/log.h"

enum {
    TIMESTAMP_DIGITS_MAX = 12
};

static const char VERSION_PREFIX[] = "v0=";

struct verifier {
    EVP_MAC_CTX *mac;
    struct verifier *other; /* or NULL */
};

struct verifier *verifier_new(const char *signing_secret)
{
    const OSSL_PARAM sha256[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, (char[]){"SHA256"}, 0),
        OSSL_PARAM_construct_end(),
    };
    struct verifier *verifier = memory_new(1, sizeof *verifier);
    EVP_MAC *hmac = EVP_MAC_fetch(NULL, "HMAC", NULL);
    verifier->mac = hmac != NULL ? EVP_MAC_CTX_new(hmac) : NULL;
    EVP_MAC_free(hmac);
    if (verifier->mac == NULL || EVP_MAC_init(verifier->mac, (const unsigned char *)signing_secret,
                                              strlen(signing_secret), sha256) != 1) {
        log_error("OpenSSL cannot do HMAC-SHA256");
        abort();
    }
    return verifier;
}

void verifier_allow(struct verifier *verifier, const char *other_secret)
{
    if (other_secret != NULL) {
        verifier->other = verifier_new(other_secret);
    }
}

void verifier_free(struct verifier *verifier)
{
    while (verifier != NULL) {
        struct verifier *other = verifier->other;
        EVP_MAC_CTX_free(verifier->mac);
        free(verifier);
        verifier = other;
    }
}

static bool add_text(EVP_MAC_CTX *mac, const char *text, size_t length)
{
    return EVP_MAC_update(mac, (const unsigned char *)text, length) == 1;
}

static bool sign(struct verifier *verifier, const char *timestamp, const struct buffer *body,
                 unsigned char digest[SHA256_DIGEST_LENGTH])
{
    EVP_MAC_CTX *mac = verifier->mac;
    /* Without a key, this starts again with the one it has. */
    return EVP_MAC_init(mac, NULL, 0, NULL) == 1 && add_text(mac, "v0:", 3) &&
           add_text(mac, timestamp, strlen(timestamp)) && add_text(mac, ":", 1) &&
           add_text(mac, buffer_text(body), body->length) &&
           EVP_MAC_final(mac, digest, NULL, SHA256_DIGEST_LENGTH) == 1;
}

static bool matches(const char *signature, const unsigned char digest[SHA256_DIGEST_LENGTH])
{
    static const char HEX[] = "0123456789abcdef";
    char expected[2 * SHA256_DIGEST_LENGTH];
    for (size_t i = 0; i < SHA256_DIGEST_LENGTH; i++) {
        expected[2 * i] = HEX[digest[i] >> 4];
        expected[2 * i + 1] = HEX[digest[i] & 15];
    }
    size_t prefix = strlen(VERSION_PREFIX);
    return strlen(signature) == prefix + sizeof expected &&
           strncmp(signature, VERSION_PREFIX, prefix) == 0 &&
           CRYPTO_memcmp(signature + prefix, expected, sizeof expected) == 0;
}

const char *signature_problem(struct verifier *verifier, const char *timestamp,
                              const char *signature, const struct buffer *body, int64_t now_seconds)
{
    if (timestamp == NULL || signature == NULL) {
        return "X-Slack-Request-Timestamp or X-Slack-Signature is missing";
    }
    size_t digits = strspn(timestamp, "0123456789");
    if (digits == 0 || digits > TIMESTAMP_DIGITS_MAX || timestamp[digits] != '\0') {
        return "X-Slack-Request-Timestamp is not a number of seconds";
    }
    if (llabs(now_seconds - strtoll(timestamp, NULL, 10)) > SIGNATURE_WINDOW_SECONDS) {
        return "the timestamp is more than 5 minutes from the server's clock";
    }
    for (; verifier != NULL; verifier = verifier->other) {
        unsigned char digest[SHA256_DIGEST_LENGTH];
        if (sign(verifier, timestamp, body, digest) && matches(signature, digest)) {
            return NULL;
        }
    }
    return "the signature does not match SLACK_SIGNING_SECRET";
}
