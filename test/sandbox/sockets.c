#include "test/sandbox/sockets.h"

#include "test/sandbox/events.h"
#include "test/sandbox/methods.h"

#include <libwebsockets.h>
#include <stdlib.h>
#include <string.h>

enum {
    ACKNOWLEDGEMENT_SECONDS = 4
};

struct sockets {
    struct lws_context *context;
    pthread_t thread;
    int port;
    json_t *links; /* those that take envelopes */
};

struct session {
    json_t *link; /* {outgoing: texts, acknowledged: by envelope id, closed} */
    struct text incoming;
};

/* Takes `message`. */
static void queue(const struct sockets *sockets, const json_t *link, json_t *message)
{
    char *text = json_dumps(message, JSON_COMPACT);
    json_array_append_new(json_object_get(link, "outgoing"), json_string(text));
    free(text);
    json_decref(message);
    lws_cancel_service(sockets->context);
}

static void drop(const struct sockets *sockets, const json_t *link)
{
    for (size_t i = json_array_size(sockets->links); i-- > 0;) {
        if (json_array_get(sockets->links, i) == link) {
            json_array_remove(sockets->links, i);
        }
    }
}

static void greet(struct world *world, struct session *session)
{
    struct sockets *sockets = world->sockets;
    session->link = json_pack("{s[] s{}}", "outgoing", "acknowledged");
    json_array_append(sockets->links, session->link);
    text_open(&session->incoming);
    queue(sockets, session->link,
          json_pack("{ss sI s{ss}}", "type", "hello", "num_connections",
                    (json_int_t)json_array_size(sockets->links), "connection_info", "app_id",
                    APP_ID));
}

static void take_acknowledgement(struct session *session)
{
    char *text = text_close(&session->incoming);
    enum {
        LARGEST_BYTES = 20479
    };
    json_t *message = strlen(text) <= LARGEST_BYTES ? json_loads(text, 0, NULL) : NULL;
    json_object_set_new(json_object_get(session->link, "acknowledged"),
                        field_text(message, "envelope_id"), message);
    free(text);
    text_open(&session->incoming);
}

static void write_next(struct lws *connection, const struct session *session)
{
    json_t *outgoing = json_object_get(session->link, "outgoing");
    const char *text = json_string_value(json_array_get(outgoing, 0));
    if (text) {
        char *padded = text_format("%*s%s", (int)LWS_PRE, "", text);
        lws_write(connection, (unsigned char *)padded + LWS_PRE, strlen(text), LWS_WRITE_TEXT);
        free(padded);
        json_array_remove(outgoing, 0);
        lws_callback_on_writable(connection);
    }
}

static void forget(struct world *world, struct session *session)
{
    json_object_set_new(session->link, "closed", json_true());
    drop(world->sockets, session->link);
    json_decref(session->link);
    free(text_close(&session->incoming));
}

static int on_event(struct lws *connection, enum lws_callback_reasons event, void *user, void *data,
                    size_t size)
{
    struct session *session = user;
    if (event == LWS_CALLBACK_EVENT_WAIT_CANCELLED) {
        return lws_callback_on_writable_all_protocol(lws_get_context(connection),
                                                     lws_get_protocol(connection)) < 0;
    }
    /* Other events may come from within the calls below, while the lock is held. */
    bool is_for_link = event == LWS_CALLBACK_SERVER_WRITEABLE || event == LWS_CALLBACK_RECEIVE ||
                       event == LWS_CALLBACK_CLOSED;
    if (event != LWS_CALLBACK_ESTABLISHED && !(is_for_link && session && session->link)) {
        return 0;
    }
    struct world *world = lws_context_user(lws_get_context(connection));
    pthread_mutex_lock(&world->lock);
    if (event == LWS_CALLBACK_ESTABLISHED) {
        greet(world, session);
    } else if (event == LWS_CALLBACK_SERVER_WRITEABLE) {
        write_next(connection, session);
    } else if (event == LWS_CALLBACK_RECEIVE) {
        fwrite(data, 1, size, session->incoming.stream);
        if (lws_is_final_fragment(connection)) {
            take_acknowledgement(session);
        }
    } else {
        forget(world, session);
        session->link = NULL;
    }
    pthread_cond_broadcast(&world->changed);
    pthread_mutex_unlock(&world->lock);
    return 0;
}

static void *serve(void *argument)
{
    struct world *world = argument;
    pthread_mutex_lock(&world->lock);
    struct lws_context *context = world->sockets->context;
    while (!world->stopping) {
        pthread_mutex_unlock(&world->lock);
        lws_service(context, 0);
        pthread_mutex_lock(&world->lock);
    }
    pthread_mutex_unlock(&world->lock);
    return NULL;
}

static void start(struct world *world)
{
    static const struct lws_protocols protocols[] = {
        {.name = "text", .callback = on_event, .per_session_data_size = sizeof(struct session)},
        {0}};
    lws_set_log_level(LLL_ERR, NULL);
    struct lws_context *context = lws_create_context(&(struct lws_context_creation_info){
        .iface = "127.0.0.1",
        .options = LWS_SERVER_OPTION_DISABLE_IPV6,
        .protocols = protocols,
        .user = world,
        .fd_limit_per_thread = 64,
    });
    struct sockets *sockets = world->sockets = calloc(1, sizeof *sockets);
    if (!context || !sockets || pthread_create(&sockets->thread, NULL, serve, world) != 0) {
        fputs("the sandbox cannot listen for WebSockets\n", stderr);
        abort();
    }
    sockets->context = context;
    sockets->port = lws_get_vhost_listen_port(lws_get_vhost_by_name(context, "default"));
    sockets->links = json_array();
}

const char *sockets_open(struct call *call)
{
    struct world *world = call->world;
    if (!world->sockets) {
        start(world);
    }
    json_t *ticket = world_new_id(world, "ticket-");
    json_object_set_new(
        call->result, "url",
        world->socket_url
            ? json_sprintf("%s?ticket=%s", world->socket_url, json_string_value(ticket))
            : json_sprintf("ws://127.0.0.1:%d/link/?ticket=%s", world->sockets->port,
                           json_string_value(ticket)));
    json_decref(ticket);
    return NULL;
}

static json_t *choose(struct world *world, int64_t replica)
{
    const json_t *links = world->sockets ? world->sockets->links : NULL;
    size_t index = replica == ANY_REPLICA ? world->turn++ : (size_t)replica;
    return json_array_size(links) > 0 ? json_array_get(links, index % json_array_size(links))
                                      : NULL;
}

json_t *sockets_send(struct world *world, json_t *envelope, int64_t replica)
{
    int64_t start = world_real_microseconds();
    json_t *link = json_incref(choose(world, replica));
    json_t *id = world_new_id(world, "envelope-");
    json_t *acknowledged = json_object_get(link, "acknowledged");
    json_object_set(envelope, "envelope_id", id);
    json_object_set_new(envelope, "accepts_response_payload",
                        json_boolean(!field_is(envelope, "type", "events_api")));
    if (link) {
        queue(world->sockets, link, json_incref(envelope));
    }
    struct timespec deadline = {(time_t)(start / MICROSECONDS) + ACKNOWLEDGEMENT_SECONDS,
                                (long)(start % MICROSECONDS) * 1000};
    while (link && !json_object_get(acknowledged, json_string_value(id)) &&
           !field_flag(link, "closed") && !world->stopping &&
           pthread_cond_timedwait(&world->changed, &world->lock, &deadline) == 0) {
    }
    const json_t *answer = json_object_get(acknowledged, json_string_value(id));
    char *body = json_dumps(json_object_get(answer, "payload"), JSON_COMPACT);
    json_t *outcome =
        json_pack("{si ss sf}", "status", answer ? 200 : 0, "body", body ? body : "", "seconds",
                  (double)(world_real_microseconds() - start) / MICROSECONDS);
    free(body);
    json_object_del(acknowledged, json_string_value(id));
    json_decref(id);
    json_decref(link);
    json_decref(envelope);
    return outcome;
}

bool sockets_disconnect(struct world *world, const char *reason, int64_t replica)
{
    const json_t *link = choose(world, replica);
    if (link) {
        queue(world->sockets, link, json_pack("{ss ss}", "type", "disconnect", "reason", reason));
        drop(world->sockets, link);
    }
    return link != NULL;
}

void sockets_stop(struct world *world)
{
    struct sockets *sockets = world->sockets;
    if (sockets) {
        lws_cancel_service(sockets->context);
        pthread_join(sockets->thread, NULL);
        lws_context_destroy(sockets->context);
        json_decref(sockets->links);
        free(sockets);
    }
}
