#include "server/app/routes.h"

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

/* A 503 makes Slack send an event again. */
static void answer_request(void *request, struct arrival_answer answer)
{
    if (answer.outcome != ARRIVAL_HANDLED) {
        bool malformed = answer.outcome == ARRIVAL_MALFORMED;
        request_refuse(request, malformed ? MHD_HTTP_BAD_REQUEST : MHD_HTTP_SERVICE_UNAVAILABLE,
                       answer.reason);
    } else if (answer.body != NULL) {
        request_answer_json(request, MHD_HTTP_OK, answer.body);
    } else {
        request_answer(request, MHD_HTTP_OK, NULL, "");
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

static bool verify(struct request *request, struct verifier *verifier)
{
    static int64_t complained_at; /* handlers start on one thread */
    int64_t now = clock_real() / INSTANT_SECOND;
    const char *problem =
        signature_problem(verifier, request_header(request, "X-Slack-Request-Timestamp"),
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

static void take_json(struct arrival *arrival, const struct buffer *body)
{
    const char *why = NULL;
    arrival->payload = json_parse_object(buffer_text(body), body->length, &why);
    const char *challenge = json_text_at(arrival->payload, "challenge");
    if (arrival->payload == NULL) {
        arrival_refuse(arrival, ARRIVAL_MALFORMED, why);
    } else if (!json_text_is(arrival->payload, "type", "url_verification")) {
        events_take(arrival);
    } else if (challenge == NULL) {
        arrival_refuse(arrival, ARRIVAL_MALFORMED, "url_verification has no challenge");
    } else {
        arrival_accept(arrival, json_pack("{s:s}", "challenge", challenge));
    }
}

static void take_form(struct arrival *arrival, const struct buffer *body)
{
    json_t *form = form_parse(buffer_text(body), body->length);
    if (form == NULL) {
        arrival_refuse(arrival, ARRIVAL_MALFORMED, "the body is not a form in UTF-8");
        return;
    }
    const char *encoded = json_text_at(form, "payload");
    arrival->payload =
        encoded != NULL ? json_parse_object(encoded, strlen(encoded), NULL) : json_incref(form);
    interactions_take(arrival);
    json_decref(form);
}

void slack_endpoint_handle(struct request *request)
{
    const struct app *app = request_context(request);
    struct arrival arrival = {
        .inbound = &app->inbound,
        .deadline_ms = request_deadline(request, ARRIVAL_ANSWER_MS),
        .answer = answer_request,
        .context = request,
    };
    if (is_ssl_check(request)) {
        arrival_accept(&arrival, NULL);
    } else if (verify(request, app->verifier)) {
        (is_form(request) ? take_form : take_json)(&arrival, request_body(request));
    }
    json_decref(arrival.payload);
}
