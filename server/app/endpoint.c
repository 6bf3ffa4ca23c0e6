#include "server/app/endpoint.h"

#include <string.h>
#include <strings.h>

#include "core/base/calendar.h"
#include "server/base/clock.h"
#include "server/base/form.h"
#include "server/base/log.h"
#include "server/inbound/events.h"
#include "server/inbound/interactions.h"
#include "server/slack/signature.h"

enum {
    SSL_CHECK_BYTES_MAX = 256,
    COMPLAINT_SECONDS = 60, /* anyone can send a bad signature, so it must not flood the log */
};

/* Handlers never see these members of an event, which are most of its bytes. */
static const char *const UNREAD[] = {
    "blocks",
    "attachments",
    "files",
    "root",
    "user_profile",
    "client_msg_id",
    "token",
    "api_app_id",
    "event_id",
    "event_context",
    "context_team_id",
    "context_enterprise_id",
    "enterprise_id",
    "is_bot",
    "team",
    "is_enterprise_install",
    "is_ext_shared_channel",
    NULL,
};

void slack_acknowledge(struct request *request)
{
    request_answer(request, MHD_HTTP_OK, NULL, "");
}

void slack_answer_event(struct request *request, bool committed)
{
    if (committed) {
        slack_acknowledge(request);
    } else {
        request_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE, "the event could not be stored");
    }
}

static bool is_form(const struct request *request)
{
    static const char FORM[] = "application/x-www-form-urlencoded";
    const char *type = request_header(request, MHD_HTTP_HEADER_CONTENT_TYPE);
    /* curl, for one, calls any body a form. */
    return type != NULL && strncasecmp(type, FORM, strlen(FORM)) == 0 &&
           buffer_text(request_body(request))[0] != '{';
}

/* The one request that Slack does not sign. */
static bool is_ssl_check(const struct request *request)
{
    const struct buffer *body = request_body(request);
    if (body->length > SSL_CHECK_BYTES_MAX || !is_form(request)) {
        return false;
    }
    json_t *fields = form_parse(buffer_text(body), body->length);
    bool ssl_check = json_text_is(fields, "ssl_check", "1");
    json_decref(fields);
    return ssl_check;
}

static bool verify(struct request *request)
{
    static int64_t complained_at; /* handlers start on one thread */
    int64_t now = clock_real() / INSTANT_SECOND;
    const char *problem = signature_problem(
        request_app(request)->verifier, request_header(request, "X-Slack-Request-Timestamp"),
        request_header(request, "X-Slack-Signature"), request_body(request), now);
    if (problem == NULL) {
        return true;
    }
    if (now - complained_at >= COMPLAINT_SECONDS) {
        complained_at = now;
        log_warning("refused a request to /slack/events: %s", problem);
    }
    request_refuse(request, MHD_HTTP_UNAUTHORIZED, problem);
    return false;
}

static void handle_json(struct request *request, json_t *envelope)
{
    const char *challenge = json_text_at(envelope, "challenge");
    if (json_text_at(envelope, "type") == NULL) {
        request_refuse(request, MHD_HTTP_BAD_REQUEST, "the body has no type");
    } else if (json_text_is(envelope, "type", "event_callback")) {
        events_handle(request, envelope);
    } else if (!json_text_is(envelope, "type", "url_verification")) {
        if (json_text_is(envelope, "type", "app_rate_limited")) {
            log_warning("Slack is dropping events: a workspace is over its hourly limit");
        }
        slack_acknowledge(request);
    } else if (challenge == NULL) {
        request_refuse(request, MHD_HTTP_BAD_REQUEST, "url_verification has no challenge");
    } else {
        request_answer_json(request, MHD_HTTP_OK, json_pack("{s:s}", "challenge", challenge));
    }
}

void slack_endpoint_handle(struct request *request)
{
    if (is_ssl_check(request)) {
        slack_acknowledge(request);
        return;
    }
    if (!verify(request)) {
        return;
    }
    const struct buffer *body = request_body(request);
    const char *why = "the body is not a form in UTF-8";
    bool form = is_form(request);
    json_t *parsed = form ? form_parse(buffer_text(body), body->length)
                          : json_parse_object(buffer_text(body), body->length, UNREAD, &why);
    if (parsed == NULL) {
        request_refuse(request, MHD_HTTP_BAD_REQUEST, why);
    } else if (form) {
        interactions_handle(request, parsed);
    } else {
        handle_json(request, parsed);
    }
    json_decref(parsed);
}
