#include "server/app/routes.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <string.h>
#include <strings.h>

#include "server/features/install/installation.h"
#include "server/inbound/feature.h"

/* Comparing digests gives away neither the secret's bytes nor its length. */
static bool is_secret(const char *offered, const char *secret)
{
    unsigned char left[SHA256_DIGEST_LENGTH];
    unsigned char right[SHA256_DIGEST_LENGTH];
    return offered != NULL &&
           SHA256((const unsigned char *)offered, strlen(offered), left) != NULL &&
           SHA256((const unsigned char *)secret, strlen(secret), right) != NULL &&
           CRYPTO_memcmp(left, right, sizeof left) == 0;
}

/* Either header will do, since a scheduler may put a token of its own in Authorization. */
static bool has_cron_secret(const struct request *request)
{
    static const char BEARER[] = "Bearer ";
    const struct app *app = request_context(request);
    const char *secret = app->config->cron_secret;
    const char *authorization = request_header(request, MHD_HTTP_HEADER_AUTHORIZATION);
    bool is_bearer =
        authorization != NULL && strncasecmp(authorization, BEARER, strlen(BEARER)) == 0;
    return (is_bearer && is_secret(authorization + strlen(BEARER), secret)) ||
           is_secret(request_header(request, "X-Cron-Secret"), secret);
}

static void hand_over_for_operator(struct request *request, struct workers *workers,
                                   request_handler *handler)
{
    if (has_cron_secret(request)) {
        request_hand_over(request, workers, handler);
    } else {
        request_refuse(request, MHD_HTTP_UNAUTHORIZED,
                       "send CRON_SECRET as `Authorization: Bearer` or as `X-Cron-Secret`");
    }
}

static void handle_tick(struct request *request)
{
    const struct app *app = request_context(request);
    hand_over_for_operator(request, app->tick_workers, tick_answer);
}

static void handle_metrics(struct request *request)
{
    const struct app *app = request_context(request);
    hand_over_for_operator(request, app->status_workers, status_answer_metrics);
}

static void handle_health(struct request *request)
{
    const struct app *app = request_context(request);
    request_hand_over(request, app->status_workers, status_answer_health);
}

static void handle_live(struct request *request)
{
    request_answer_json(request, MHD_HTTP_OK, json_pack("{s:s}", "status", "ok"));
}

const struct route *routes_new(struct app *app)
{
    const struct route routes[] = {
        /* Without a signing secret nothing could be trusted here. */
        {"/slack/events", "POST", app->verifier != NULL ? slack_endpoint_handle : NULL, app},
        {"/slack/install", "GET, HEAD", oauth_handle_install, &app->installer},
        {"/slack/oauth_redirect", "GET", oauth_handle_redirect, &app->installer},
        {"/cron/tick", "GET, POST", handle_tick, app},
        {"/health", "GET, HEAD", handle_health, app},
        {"/live", "GET, HEAD", handle_live, app},
        {"/metrics", "GET", handle_metrics, app},
    };
    struct buffer served = {0};
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++) {
        if (routes[i].handler != NULL) {
            buffer_add_bytes(&served, &routes[i], sizeof *routes);
        }
    }
    for (const struct feature *const *feature = features(); *feature != NULL; feature++) {
        for (const struct route *own = (*feature)->routes; own != NULL && own->path != NULL;
             own++) {
            struct route route = {own->path, own->methods, own->handler, &app->inbound};
            buffer_add_bytes(&served, &route, sizeof route);
        }
    }
    void *table = arena_new(&app->tables, served.length + sizeof *routes, 1);
    memcpy(table, buffer_text(&served), served.length);
    buffer_release(&served);
    return table;
}
