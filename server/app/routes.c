#include "server/app/routes.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <string.h>
#include <strings.h>

#include "server/app/endpoint.h"
#include "server/app/status.h"
#include "server/app/tick.h"
#include "server/features/install/oauth.h"

static const struct route ROUTES[] = {
    {"/slack/events", "POST", false, slack_endpoint_handle},
    {"/slack/install", "GET, HEAD", false, oauth_handle_install},
    {"/slack/oauth_redirect", "GET", false, oauth_handle_redirect},
    {"/cron/tick", "GET, POST", true, tick_handle},
    {"/health", "GET, HEAD", false, status_handle_health},
    {"/live", "GET, HEAD", false, status_handle_live},
    {"/metrics", "GET", true, status_handle_metrics},
};

const struct route *routes_find(const char *path)
{
    for (size_t i = 0; i < sizeof ROUTES / sizeof *ROUTES; i++) {
        if (strcmp(ROUTES[i].path, path) == 0) {
            return &ROUTES[i];
        }
    }
    return NULL;
}

bool route_allows(const struct route *route, const char *method)
{
    for (const char *rest = route->methods; *rest != '\0'; rest += strspn(rest, ", ")) {
        size_t length = strcspn(rest, ",");
        if (strlen(method) == length && strncmp(rest, method, length) == 0) {
            return true;
        }
        rest += length;
    }
    return false;
}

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
    const char *secret = request_app(request)->config->cron_secret;
    const char *authorization = request_header(request, MHD_HTTP_HEADER_AUTHORIZATION);
    bool is_bearer =
        authorization != NULL && strncasecmp(authorization, BEARER, strlen(BEARER)) == 0;
    return (is_bearer && is_secret(authorization + strlen(BEARER), secret)) ||
           is_secret(request_header(request, "X-Cron-Secret"), secret);
}

void route_handle(const struct route *route, struct request *request)
{
    if (route->needs_cron_secret && !has_cron_secret(request)) {
        request_refuse(request, MHD_HTTP_UNAUTHORIZED,
                       "send CRON_SECRET as `Authorization: Bearer` or as `X-Cron-Secret`");
    } else {
        route->handler(request);
    }
}
