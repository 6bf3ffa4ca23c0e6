#include "server/base/seal.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <string.h>

#include "server/base/random.h"

enum {
    NONCE_BYTES = 12,
    TAG_BYTES = 16,
    BOX_BYTES_MAX = NONCE_BYTES + SEAL_SECRET_BYTES_MAX + TAG_BYTES,
    KEY_BASE64_LENGTH = 44,
};

enum direction {
    DECRYPT = 0,
    ENCRYPT = 1,
};

bool seal_key_parse(const char *text, struct seal_key *key)
{
    unsigned char bytes[SEAL_KEY_BYTES + 1]; /* base64's padding decodes to one more */
    size_t length = 0;
    bool parsed = false;
    if (strlen(text) == KEY_BASE64_LENGTH) {
        parsed = strcspn(text, "=") == KEY_BASE64_LENGTH - 1 &&
                 EVP_DecodeBlock(bytes, (const unsigned char *)text, KEY_BASE64_LENGTH) ==
                     (int)sizeof bytes;
    } else {
        parsed = OPENSSL_hexstr2buf_ex(bytes, sizeof bytes, &length, text, '\0') == 1 &&
                 length == SEAL_KEY_BYTES;
    }
    if (parsed) {
        memcpy(key->bytes, bytes, SEAL_KEY_BYTES);
    }
    return parsed;
}

/* Transforms the `length` bytes between the box's nonce and its tag, in place. */
static bool transform(const struct seal_key *key, const char *owner, enum direction direction,
                      unsigned char *box, size_t length)
{
    unsigned char *text = box + NONCE_BYTES;
    unsigned char *tag = text + length;
    int written = 0;
    EVP_CIPHER_CTX *cipher = EVP_CIPHER_CTX_new();
    bool done =
        cipher != NULL &&
        EVP_CipherInit_ex(cipher, EVP_aes_256_gcm(), NULL, key->bytes, box, (int)direction) == 1 &&
        EVP_CipherUpdate(cipher, NULL, &written, (const unsigned char *)owner,
                         (int)strlen(owner)) == 1 &&
        EVP_CipherUpdate(cipher, text, &written, text, (int)length) == 1 &&
        (direction == ENCRYPT ||
         EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_SET_TAG, TAG_BYTES, tag) == 1) &&
        EVP_CipherFinal_ex(cipher, tag, &written) == 1 &&
        (direction == DECRYPT ||
         EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_GET_TAG, TAG_BYTES, tag) == 1);
    EVP_CIPHER_CTX_free(cipher);
    return done;
}

bool seal_close(const struct seal_key *key, const char *owner, const char *secret,
                struct buffer *sealed)
{
    unsigned char box[BOX_BYTES_MAX];
    char hex[2 * BOX_BYTES_MAX + 1];
    size_t length = strlen(secret);
    if (length > SEAL_SECRET_BYTES_MAX) {
        return false;
    }
    random_bytes(box, NONCE_BYTES);
    memcpy(box + NONCE_BYTES, secret, length + 1);
    bool closed =
        transform(key, owner, ENCRYPT, box, length) &&
        OPENSSL_buf2hexstr_ex(hex, sizeof hex, NULL, box, NONCE_BYTES + length + TAG_BYTES, '\0');
    if (closed) {
        buffer_add(sealed, hex);
    }
    return closed;
}

bool seal_open(const struct seal_key *key, const char *owner, const char *sealed,
               struct buffer *secret)
{
    unsigned char box[BOX_BYTES_MAX];
    size_t size = 0;
    bool opened = OPENSSL_hexstr2buf_ex(box, sizeof box, &size, sealed, '\0') == 1 &&
                  size >= NONCE_BYTES + TAG_BYTES &&
                  transform(key, owner, DECRYPT, box, size - NONCE_BYTES - TAG_BYTES);
    if (opened) {
        buffer_add_bytes(secret, box + NONCE_BYTES, size - NONCE_BYTES - TAG_BYTES);
    }
    return opened;
}
