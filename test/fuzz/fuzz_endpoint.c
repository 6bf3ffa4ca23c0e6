/*
 * Any body, properly signed, through /slack/events as far as the queues: JSON bounds, events,
 * edits, forms, commands and interactions. Each gets an answer, and a share has safe fields.
 */
#include <assert.h>
#include <inttypes.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "server/app/app.h"
#include "server/app/features.h"
#include "server/app/routes.h"
#include "server/base/clock.h"
#include "server/game/share_queue.h"
#include "server/http/exchange.h"
#include "server/slack/signature.h"

static char secret[] = "secret";
static char timestamp[24];
static char signature[sizeof "v0=" + 2 * SHA256_DIGEST_LENGTH] = "v0=";

/* The linker puts these in place of the socket and the threads: see fuzz.mk. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-*) */

/* The linker would not notice a signature that had changed. */
__typeof__(MHD_lookup_connection_value) __wrap_MHD_lookup_connection_value;
__typeof__(workers_submit) __wrap_workers_submit;
__typeof__(share_queue_add) __wrap_share_queue_add;

const char *__wrap_MHD_lookup_connection_value(struct MHD_Connection *connection,
                                               enum MHD_ValueKind kind, const char *name)
{
    (void)connection, (void)kind;
    if (strcasecmp(name, "X-Slack-Request-Timestamp") == 0) {
        return timestamp;
    }
    if (strcasecmp(name, "X-Slack-Signature") == 0) {
        return signature;
    }
    /* A body that begins with a brace is read as JSON all the same. */
    return strcasecmp(name, "Content-Type") == 0 ? "application/x-www-form-urlencoded" : NULL;
}

bool __wrap_workers_submit(struct workers *workers, struct task_owner owner,
                           void (*run)(void *context), void *context)
{
    (void)workers, (void)owner, (void)run, (void)context;
    return false;
}

void __wrap_share_queue_add(struct share_queue *queue, const struct share_event *event,
                            int64_t deadline_ms, void (*done)(void *context, bool committed),
                            void *context)
{
    (void)queue, (void)deadline_ms;
    const struct player_paste *pasted = &event->pasted;
    assert(slack_is_id(event->key.team) && slack_is_id(event->key.channel));
    assert(slack_is_id(pasted->player));
    assert(pasted->paste.ts >= 0 && pasted->paste.sent_at >= pasted->paste.ts);
    assert(pasted->paste.share_count + event->side.count > 0 ||
           event->side.unreadable.game != NULL);
    assert(pasted->paste.share_count <= PASTE_SHARES_MAX);
    assert(pasted->thread_ts == NULL || strlen(pasted->thread_ts) < sizeof(struct ts_text));
    done(context, true);
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-*) */

static void sign(const struct buffer *body)
{
    snprintf(timestamp, sizeof timestamp, "%" PRId64, clock_real() / INSTANT_SECOND);
    struct buffer base = {0};
    buffer_printf(&base, "v0:%s:", timestamp);
    buffer_add_bytes(&base, buffer_text(body), body->length);
    unsigned char digest[SHA256_DIGEST_LENGTH] = {0};
    HMAC(EVP_sha256(), secret, (int)strlen(secret), (unsigned char *)base.bytes, base.length,
         digest, NULL);
    for (size_t i = 0; i < sizeof digest; i++) {
        snprintf(signature + strlen("v0=") + 2 * i, sizeof "00", "%02x", digest[i]);
    }
    buffer_release(&base);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct config config = {.signing_secret = secret};
    struct app app = {.config = &config, .verifier = verifier_new(secret)};
    app.inbound.config = &config;
    features_hand_down();
    struct request request = {.thread = pthread_self(), .route = &(struct route){.context = &app}};
    buffer_add_bytes(&request.body, data, size);
    sign(&request.body);
    slack_endpoint_handle(&request);
    assert(request.status == MHD_HTTP_OK || request.status == MHD_HTTP_BAD_REQUEST ||
           request.status == MHD_HTTP_SERVICE_UNAVAILABLE);
    MHD_destroy_response(request.response);
    buffer_release(&request.body);
    verifier_free(app.verifier);
    return 0;
}
