/*
 * Two threads take turns to hold the connection. When Slack gives notice on one, the other opens
 * the next while the first goes on taking envelopes, and neither waits for the other's DNS or TLS.
 */
#include "server/app/socket/socket.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/calendar.h"
#include "server/app/socket/census.h"
#include "server/app/socket/envelope.h"
#include "server/base/clock.h"
#include "server/base/random.h"
#include "server/base/url.h"
#include "server/http/server.h"

enum {
    THREADS = 2,
    HELLO_MS = 10000,
    STEADY_MS = 5000, /* a connection that lasted this long is followed by the next at once */
    PAUSE_FIRST_MS = 250,
    PAUSE_LONGEST_MS = 30000,
};

/* Slack gives up on an event soon after this. */
static const int64_t GAP_MAX = 5 * INSTANT_MINUTE;

struct socket_mode {
    const struct inbound *inbound;
    struct ticker *ticker;
    struct slack_client *slack; /* its own, so that stopping can hang up on it */
    struct socket_condition condition;
    pthread_t threads[THREADS];

    struct monitor monitor;
    bool stopping;
    bool turn_taken; /* a connection is being opened, or is open and has had no notice */
    int64_t next_turn_ms;
    int pause_ms;
    const struct link *newest; /* of those that were greeted, while it lasts */
    int open_links;
    int64_t heard_at;      /* by the wall clock: the steady one stands still in a sleeping host */
    int64_t heard_at_game; /* the same but in the sandbox, where time jumps */
};

/* One try at a connection. Only for its own thread. */
struct link {
    struct socket_mode *mode;
    struct envelopes envelopes;
    struct socket_census census;
    int64_t greeted_ms; /* or 0 */
    bool broke;
    bool has_turn;
    bool closing; /* it takes no more envelopes */
    int wait_ms;  /* the least that Slack asks for before the next try */
    struct socket_status failure;
};

void socket_mode_ask(struct slack_client *client, const struct config *config,
                     struct slack_call *call)
{
    *call = (struct slack_call){.method = "apps.connections.open", .args = json_object()};
    buffer_add(&call->token, config->app_token);
    slack_client_call(client, call);
    if (call->ending == SLACK_OK && json_text_at(call->reply, "url") == NULL) {
        slack_call_fail(call, SLACK_IN_DOUBT, "an answer without an address");
    }
}

bool socket_mode_is_refused(const struct slack_call *call)
{
    return call->ending == SLACK_TOKEN_DEAD || call->ending == SLACK_REFUSED;
}

/* The first cause stands. */
static void note_failure(struct link *link, const char *cause, const char *detail)
{
    if (link->failure.trouble[0] == '\0') {
        snprintf(link->failure.trouble, sizeof link->failure.trouble, "%s%s", cause, detail);
    }
}

/* Lets a thread open the next connection, after a pause that doubles while tries go badly. */
static void pass_turn(struct link *link)
{
    struct socket_mode *mode = link->mode;
    if (!link->has_turn) {
        return;
    }
    link->has_turn = false;
    int64_t now = clock_steady_ms();
    monitor_enter(&mode->monitor);
    if (link->greeted_ms != 0 && now - link->greeted_ms >= STEADY_MS) {
        mode->pause_ms = 0;
    }
    int64_t pause = mode->pause_ms - random_int64() % (mode->pause_ms / 4 + 1);
    mode->next_turn_ms = now + (pause > link->wait_ms ? pause : link->wait_ms);
    mode->pause_ms = mode->pause_ms == 0 ? PAUSE_FIRST_MS : 2 * mode->pause_ms;
    mode->pause_ms = mode->pause_ms < PAUSE_LONGEST_MS ? mode->pause_ms : PAUSE_LONGEST_MS;
    mode->turn_taken = false;
    monitor_leave_changed(&mode->monitor);
}

/* False once the transport is stopping. */
static bool take_turn(struct socket_mode *mode)
{
    monitor_enter(&mode->monitor);
    while (!mode->stopping && (mode->turn_taken || clock_steady_ms() < mode->next_turn_ms)) {
        if (mode->turn_taken) {
            monitor_wait(&mode->monitor);
        } else {
            monitor_wait_until(&mode->monitor, mode->next_turn_ms);
        }
    }
    mode->turn_taken = true;
    bool stopping = mode->stopping;
    monitor_leave(&mode->monitor);
    return !stopping;
}

/* After a long gap, Slack's history has what its retries no longer bring. */
static void note_heard(struct link *link, bool greeting)
{
    struct socket_mode *mode = link->mode;
    int64_t now = clock_real();
    int64_t game_now = config_now(mode->inbound->config);
    monitor_enter(&mode->monitor);
    int64_t gap = greeting ? game_now - mode->heard_at_game : now - mode->heard_at;
    mode->heard_at = now;
    mode->heard_at_game = game_now;
    if (greeting) {
        mode->newest = link;
        mode->open_links++;
    }
    monitor_leave(&mode->monitor);
    if (gap > GAP_MAX) {
        ticker_catch_up(mode->ticker);
    }
    socket_condition_set(&mode->condition, SOCKET_CONNECTED, "");
}

static void on_pong(void *context)
{
    struct link *link = context;
    if (link->greeted_ms != 0 && !link->closing) {
        note_heard(link, false);
        census_renew(&link->census);
        if (link->census.recount_ms != 0 && clock_steady_ms() >= link->census.recount_ms) {
            pass_turn(link);
        }
    }
}

static void take_notice(struct link *link, const json_t *notice)
{
    if (json_text_is(notice, "reason", "link_disabled")) {
        note_failure(link, "Socket Mode is switched off in the app's settings", "");
        link->closing = true;
    } else if (json_text_is(notice, "reason", "too_many_websockets")) {
        note_failure(link, "the app has too many connections: Slack allows 10", "");
        link->closing = true;
    } else {
        pass_turn(link);
    }
}

static void on_message(void *context, const struct buffer *text)
{
    struct link *link = context;
    json_t *message = link->closing ? NULL : envelope_parse(text);
    if (json_text_is(message, "type", "hello") && link->greeted_ms == 0) {
        link->greeted_ms = clock_steady_ms();
        census_take(&link->census, message);
        note_heard(link, true);
    } else if (json_text_is(message, "type", "disconnect")) {
        take_notice(link, message);
    } else {
        envelopes_take(&link->envelopes, message);
    }
    json_decref(message);
}

/* One that was replaced goes on taking envelopes until it has a moment with none in hand. */
static bool is_wanted(struct link *link)
{
    struct socket_mode *mode = link->mode;
    monitor_enter(&mode->monitor);
    bool replaced = !link->has_turn && mode->newest != NULL && mode->newest != link;
    link->closing |= mode->stopping;
    monitor_leave(&mode->monitor);
    return !(replaced || link->closing) || !envelopes_are_answered(&link->envelopes);
}

static void serve(struct link *link, const char *url)
{
    const struct config *config = link->mode->inbound->config;
    link->census = census_begin(link->mode->inbound);
    link->envelopes.websocket = websocket_open((struct websocket_options){
        .url = url,
        .ca_file = config->ca_file,
        .allows_plain = url_is_loopback(config->api_url),
        .ping_seconds = config->slack_timeout_seconds,
        .message_bytes_max = HTTP_BODY_BYTES_MAX,
        .on_message = on_message,
        .on_pong = on_pong,
        .context = link,
    });
    int64_t hello_due = clock_steady_ms() + HELLO_MS;
    const char *end = NULL;
    while (end == NULL && is_wanted(link)) {
        end = link->greeted_ms == 0 && clock_steady_ms() > hello_due
                  ? "Slack did not say hello in time"
                  : websocket_serve(link->envelopes.websocket);
    }
    link->broke = end != NULL && link->greeted_ms != 0 && link->has_turn;
    link->closing = true;
    note_failure(link, end != NULL ? end : "the server stopped", "");
}

static void ask_and_serve(struct link *link)
{
    struct slack_call call;
    socket_mode_ask(link->mode->slack, link->mode->inbound->config, &call);
    if (call.ending == SLACK_OK) {
        serve(link, json_text_at(call.reply, "url"));
    } else if (socket_mode_is_refused(&call)) {
        link->failure.state = SOCKET_REFUSED;
        note_failure(link, "Slack refuses SLACK_APP_TOKEN: ", call.error);
    } else {
        link->wait_ms = call.ending == SLACK_LIMITED ? call.retry_after_ms : 0;
        note_failure(link, "cannot ask Slack for a connection: ", call.error);
    }
    slack_call_release(&call);
}

/* The socket is down only if this was its last connection. */
static void report_end(struct link *link)
{
    struct socket_mode *mode = link->mode;
    monitor_enter(&mode->monitor);
    mode->open_links -= link->greeted_ms != 0;
    mode->newest = mode->newest == link ? NULL : mode->newest;
    if (mode->open_links == 0 && !mode->stopping) {
        socket_condition_set(&mode->condition, link->failure.state, link->failure.trouble);
    }
    monitor_leave(&mode->monitor);
}

static void *hold_connections(void *context)
{
    struct socket_mode *mode = context;
    while (take_turn(mode)) {
        struct link link = {.mode = mode, .envelopes.inbound = mode->inbound, .has_turn = true};
        monitor_init(&link.envelopes.monitor);
        ask_and_serve(&link);
        report_end(&link);
        pass_turn(&link);
        envelopes_await(&link.envelopes);
        if (link.envelopes.websocket != NULL) {
            websocket_close(link.envelopes.websocket);
            if (!link.broke) {
                census_end(&link.census);
            }
        }
        monitor_destroy(&link.envelopes.monitor);
    }
    return NULL;
}

struct socket_mode *socket_mode_start(const struct inbound *inbound, struct ticker *ticker)
{
    struct socket_mode *mode = memory_new(1, sizeof *mode);
    mode->inbound = inbound;
    mode->ticker = ticker;
    mode->turn_taken = true;
    mode->slack = slack_client_start(inbound->config);
    socket_condition_init(&mode->condition, inbound);
    monitor_init(&mode->monitor);
    for (size_t i = 0; i < THREADS; i++) {
        mode->threads[i] = thread_start("socket", hold_connections, mode);
    }
    return mode;
}

void socket_mode_open(struct socket_mode *mode)
{
    monitor_enter(&mode->monitor);
    mode->turn_taken = false;
    monitor_leave_changed(&mode->monitor);
}

void socket_mode_stop(struct socket_mode *mode)
{
    monitor_enter(&mode->monitor);
    mode->stopping = true;
    monitor_leave_changed(&mode->monitor);
    slack_client_hang_up(mode->slack);
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(mode->threads[i], NULL);
    }
    slack_client_stop(mode->slack);
    socket_condition_destroy(&mode->condition);
    monitor_destroy(&mode->monitor);
    free(mode);
}

struct socket_condition *socket_mode_condition(struct socket_mode *mode)
{
    return &mode->condition;
}
