#include "test/sandbox/events.h"

#include "test/sandbox/client.h"
#include "test/sandbox/messages.h"
#include "test/sandbox/sockets.h"

#include <inttypes.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

/* Longer than Slack's 3 s, so that a test sees a late answer and its `seconds`. */
enum {
    ANSWER_TIMEOUT_SECONDS = 10,
    MOST_RETRIES = 3
};

struct outgoing {
    const char *path;
    const char *type; /* of a body to sign; NULL for a GET with the cron secret */
    const char *body;
    int64_t retry;
};

int64_t events_add(struct world *world, const json_t *team, json_t *event)
{
    const char *id = field_text(team, "id");
    json_t *envelope = json_pack("{ss so sI ss ss ss sb so}", "type", "event_callback", "event_id",
                                 world_new_id(world, "Ev"), "event_time",
                                 (json_int_t)(world_game_microseconds(world) / MICROSECONDS),
                                 "api_app_id", APP_ID, "team_id", id, "context_team_id", id,
                                 "is_ext_shared_channel", false, "event", event);
    if (!text_lists("app_uninstalled,tokens_revoked", field_text(event, "type"))) {
        json_object_set_new(envelope, "authorizations",
                            json_pack("[{sn ss ss sb sb}]", "enterprise_id", "team_id", id,
                                      "user_id", field_text(team, "bot_user"), "is_bot", true,
                                      "is_enterprise_install", false));
    }
    /* In a shared channel the envelope names the author's workspace, not the installation's. */
    if (field_has(event, "team") && !field_is(event, "team", id)) {
        field_set_text(envelope, "team_id", field_text(event, "team"));
        json_object_set_new(envelope, "is_ext_shared_channel", json_true());
    }
    char *body = json_dumps(envelope, JSON_COMPACT);
    json_array_append_new(world->events, json_pack("{ss}", "body", body));
    free(body);
    json_decref(envelope);
    return (int64_t)json_array_size(world->events);
}

json_t *events_message(const json_t *channel, json_t *message)
{
    const char *type = field_flag(channel, "is_private") ? "group" : "channel";
    json_t *event = json_copy(message);
    field_set_text(event, "channel", field_text(channel, "id"));
    field_set_text(event, "channel_type", field_flag(channel, "is_im") ? "im" : type);
    field_set_text(event, "event_ts", field_text(message, "ts"));
    return event;
}

json_t *events_changed(struct world *world, const json_t *channel, json_t *message,
                       json_t *previous)
{
    json_t *notice =
        json_pack("{ss ss sb so sO}", "type", "message", "subtype",
                  message ? "message_changed" : "message_deleted", "hidden", true, "ts",
                  messages_next_ts(world, channel), "previous_message", previous);
    if (message) {
        json_object_set(notice, "message", message);
    } else {
        field_set_text(notice, "deleted_ts", field_text(previous, "ts"));
    }
    json_t *event = events_message(channel, notice);
    json_decref(notice);
    return event;
}

void events_echo(struct world *world, const json_t *team, json_t *event)
{
    json_array_append_new(world->echoes, json_integer(events_add(world, team, event)));
    pthread_cond_broadcast(&world->changed);
}

static struct curl_slist *sign(const char *secret, const char *body)
{
    char *now = text_format("%" PRId64, world_real_microseconds() / MICROSECONDS);
    char *base = text_format("v0:%s:%s", now, body);
    unsigned char digest[SHA256_DIGEST_LENGTH] = {0};
    HMAC(EVP_sha256(), secret, (int)strlen(secret), (const unsigned char *)base, strlen(base),
         digest, NULL);
    char signature[sizeof "v0=" + 2 * sizeof digest] = "v0=";
    for (size_t i = 0; i < sizeof digest; i++) {
        snprintf(signature + strlen("v0=") + 2 * i, sizeof "00", "%02x", digest[i]);
    }
    struct curl_slist *headers = client_header(NULL, "X-Slack-Request-Timestamp", now);
    free(base);
    free(now);
    return client_header(headers, "X-Slack-Signature", signature);
}

static struct curl_slist *headers_for(const struct world *world, const struct outgoing *request)
{
    if (!request->type) {
        return client_header(NULL, "X-Cron-Secret", world->settings.cron_secret);
    }
    struct curl_slist *headers = sign(world->settings.signing_secret, request->body);
    if (request->retry > 0) {
        int64_t retry = request->retry < MOST_RETRIES ? request->retry : MOST_RETRIES;
        const char digit[] = {(char)('0' + retry), '\0'};
        headers = client_header(headers, "X-Slack-Retry-Num", digit);
        headers = client_header(headers, "X-Slack-Retry-Reason", "http_error");
    }
    return client_header(headers, "Content-Type", request->type);
}

static json_t *send_to(struct world *world, const struct outgoing *request, size_t replica)
{
    const char *server = json_string_value(json_array_get(world->servers, replica));
    if (!server) {
        return json_pack("{si ss sf}", "status", 0, "body", "", "seconds", 0.0);
    }
    char *url = text_format("%s%s", server, request->path);
    pthread_mutex_unlock(&world->lock);
    struct client_answer answer =
        client_request(url, headers_for(world, request), request->body, ANSWER_TIMEOUT_SECONDS);
    pthread_mutex_lock(&world->lock);
    json_t *outcome = json_pack("{si so* sf}", "status", (int)answer.status, "body",
                                json_string(answer.body), "seconds", answer.seconds);
    free(answer.body);
    free(url);
    return outcome;
}

static json_t *send_request(struct world *world, const struct outgoing *request, int64_t replica)
{
    size_t count = json_array_size(world->servers);
    if (replica != ANY_REPLICA || count == 0) {
        return send_to(world, request, (size_t)replica);
    }
    size_t first = world->turn++;
    json_t *outcome = NULL;
    for (size_t i = 0; i < count && field_number(outcome, "status", 0) == 0; i++) {
        json_decref(outcome);
        outcome = send_to(world, request, (first + i) % count);
    }
    return outcome;
}

json_t *events_deliver(struct world *world, int64_t number, int64_t replica)
{
    json_t *event = json_array_get(world->events, (size_t)number - 1);
    struct outgoing request = {"/slack/events", "application/json", field_text(event, "body"),
                               field_number(event, "attempts", 0)};
    json_object_set_new(event, "attempts", json_integer(request.retry + 1));
    if (world->sockets) {
        return sockets_send(world,
                            json_pack("{so ss sI ss}", "payload", json_loads(request.body, 0, NULL),
                                      "type", "events_api", "retry_attempt",
                                      (json_int_t)request.retry, "retry_reason",
                                      request.retry > 0 ? "timeout" : ""),
                            replica);
    }
    return send_request(world, &request, replica);
}

json_t *events_send_form(struct world *world, const char *form, int64_t replica)
{
    if (world->sockets) {
        json_t *fields = form_decode(form);
        json_t *interaction = json_loads(field_text(fields, "payload"), 0, NULL);
        json_t *envelope =
            json_pack("{so ss}", "payload", interaction ? interaction : json_incref(fields), "type",
                      interaction ? "interactive" : "slash_commands");
        json_decref(fields);
        return sockets_send(world, envelope, replica);
    }
    struct outgoing request = {"/slack/events", "application/x-www-form-urlencoded", form, 0};
    return send_request(world, &request, replica);
}

json_t *events_tick(struct world *world, int64_t replica)
{
    return send_request(world, &(struct outgoing){.path = "/cron/tick"}, replica);
}

json_t *events_health(struct world *world, int64_t replica)
{
    return send_request(world, &(struct outgoing){.path = "/health"}, replica);
}

void *events_courier(void *world)
{
    struct world *self = world;
    pthread_mutex_lock(&self->lock);
    for (size_t sent = 0; !self->stopping;) {
        const json_t *number = json_array_get(self->echoes, sent);
        if (number) {
            json_decref(events_deliver(self, json_integer_value(number), ANY_REPLICA));
            sent++;
        } else {
            pthread_cond_wait(&self->changed, &self->lock);
        }
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

void *events_scheduler(void *world)
{
    struct world *self = world;
    pthread_mutex_lock(&self->lock);
    while (self->settings.tick_seconds > 0 &&
           world_sleep(self, self->settings.tick_seconds * 1000)) {
        json_decref(events_tick(self, ANY_REPLICA));
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}
