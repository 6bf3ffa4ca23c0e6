#include "server/http/websocket.h"

#include <libwebsockets.h>
#include <openssl/x509.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/base/memory.h"
#include "server/base/clock.h"
#include "server/base/url.h"
#include "server/http/proxy.h"

enum {
    WAKE_US = 250000,
    GOODBYE_MS = 1000, /* a peer may leave TCP open after the closing handshake */
    DESCRIPTORS_MAX = 8,
};

struct outgoing {
    struct outgoing *next;
    size_t length;
    unsigned char bytes[]; /* LWS_PRE of room for the frame's header, then the message */
};

struct websocket {
    struct websocket_options options;
    struct lws_context *context;
    struct lws *connection; /* while it is established */
    lws_retry_bo_t pings;
    lws_sorted_usec_list_t wake;
    struct buffer incoming;
    bool too_large;
    bool closing;
    struct buffer end; /* why it has ended */

    pthread_mutex_t lock;
    struct outgoing *first;
    struct outgoing *last;
};

struct address {
    struct origin origin;
    struct buffer authority;
    struct buffer proxy;
    const char *path; /* with the query */
};

/* The first reason stands. */
static void end_with(struct websocket *websocket, const char *reason, const char *detail)
{
    if (websocket->end.length == 0) {
        buffer_printf(&websocket->end, "%s%s%s", reason, detail != NULL ? ": " : "",
                      detail != NULL ? detail : "");
    }
}

/* Frames, and large ones in pieces, come one at a time. */
static void receive(struct websocket *websocket, const char *bytes, size_t length)
{
    struct buffer *message = &websocket->incoming;
    websocket->too_large |= message->length + length > websocket->options.message_bytes_max;
    if (!websocket->too_large && length > 0) {
        buffer_add_bytes(message, bytes, length);
    }
    if (lws_is_final_fragment(websocket->connection)) {
        websocket->options.on_message(websocket->options.context,
                                      websocket->too_large ? NULL : message);
        websocket->too_large = false;
        buffer_release(message);
    }
}

static struct outgoing *take_outgoing(struct websocket *websocket)
{
    pthread_mutex_lock(&websocket->lock);
    struct outgoing *first = websocket->first;
    websocket->first = first != NULL ? first->next : NULL;
    pthread_mutex_unlock(&websocket->lock);
    return first;
}

/* False to close the connection. */
static bool transmit(struct websocket *websocket)
{
    struct outgoing *message = take_outgoing(websocket);
    if (message == NULL) {
        if (websocket->closing) {
            lws_close_reason(websocket->connection, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        }
        return !websocket->closing;
    }
    int written =
        lws_write(websocket->connection, message->bytes + LWS_PRE, message->length, LWS_WRITE_TEXT);
    free(message);
    lws_callback_on_writable(websocket->connection);
    return written >= 0;
}

static int on_event(struct lws *connection, enum lws_callback_reasons event, void *subject,
                    void *data, size_t length)
{
    struct websocket *websocket = lws_context_user(lws_get_context(connection));
    switch (event) {
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION:
        if (length == 0) { /* OpenSSL's verdict, which stands. The library would not say why. */
            end_with(websocket, "the certificate is not trusted",
                     X509_verify_cert_error_string(X509_STORE_CTX_get_error(subject)));
        }
        break;
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        websocket->connection = connection;
        break;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        receive(websocket, data, length);
        break;
    case LWS_CALLBACK_CLIENT_RECEIVE_PONG:
        websocket->options.on_pong(websocket->options.context);
        break;
    case LWS_CALLBACK_EVENT_WAIT_CANCELLED:
        if (websocket->connection != NULL) {
            lws_callback_on_writable(websocket->connection);
        }
        break;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return transmit(websocket) ? 0 : -1;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        end_with(websocket, "cannot connect", data);
        break;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        end_with(websocket, "the peer closed the connection", NULL);
        break;
    case LWS_CALLBACK_CLIENT_CLOSED:
        websocket->connection = NULL;
        end_with(websocket, "the connection broke or fell silent", NULL);
        break;
    default:
        break;
    }
    return 0;
}

/* lws_service() has no timeout of its own. */
static void wake_again(lws_sorted_usec_list_t *wake)
{
    struct websocket *websocket = lws_container_of(wake, struct websocket, wake);
    lws_sul_schedule(websocket->context, 0, wake, wake_again, WAKE_US);
}

/* Returns what is wrong, or NULL. Release the address either way. */
static const char *read_address(const struct websocket_options *options, struct address *address)
{
    const char *url = options->url;
    if (strncmp(url, "wss://", strlen("wss://")) != 0 &&
        strncmp(url, "ws://", strlen("ws://")) != 0) {
        return "the address is not a WebSocket's";
    }
    struct buffer web = {0}; /* libcurl knows the same address by its http or https scheme */
    buffer_printf(&web, "http%s", url + strlen("ws"));
    address->origin = url_origin(web.bytes);
    bool allowed =
        address->origin.is_https || (options->allows_plain && url_is_loopback(web.bytes));
    buffer_release(&web);
    if (!allowed) {
        return address->origin.is_web ? "the address is not wss://" : "the address is malformed";
    }
    const char *authority = strstr(url, "//") + 2;
    address->path = url + url_origin_length(url);
    buffer_add_bytes(&address->authority, authority, (size_t)(address->path - authority));
    return !address->origin.is_https || proxy_for(address->origin.host, &address->proxy)
               ? NULL
               : "https_proxy is not the address of an http:// proxy";
}

static void silence_library(void)
{
    lws_set_log_level(0, NULL); /* its lines would hold the URL */
}

/* Makes the connection's context, and returns its one virtual host or NULL. */
static struct lws_vhost *new_host(struct websocket *websocket, const struct address *address)
{
    static const struct lws_protocols PROTOCOLS[] = {{.name = "text", .callback = on_event}, {0}};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, silence_library);
    /* Unless told, it reaches IPv4 through IPv6 sockets, which some kernels lack. */
    int probe = socket(AF_INET6, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (probe >= 0) {
        close(probe);
    }
    const char *ca_file = websocket->options.ca_file;
    struct lws_context_creation_info settings = {
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = PROTOCOLS,
        .user = websocket,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   (probe < 0 ? LWS_SERVER_OPTION_DISABLE_IPV6 : 0) |
                   (ca_file != NULL ? LWS_SERVER_OPTION_DISABLE_OS_CA_CERTS : 0),
        .client_ssl_ca_filepath = address->origin.is_https ? ca_file : NULL,
        .http_proxy_address = "",               /* with NULL it reads http_proxy */
        .fd_limit_per_thread = DESCRIPTORS_MAX, /* or it sizes its tables by RLIMIT_NOFILE */
    };
    websocket->context = lws_create_context(&settings);
    if (websocket->context == NULL) {
        return NULL;
    }
    /*
     * Only the host may have this option. A context with it renumbers the process-wide slots in
     * which the library finds its data in OpenSSL's objects, so connections that are still open
     * lose theirs and leak their certificates. OpenSSL initialises itself.
     */
    settings.options |= address->origin.is_https ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0;
    return lws_create_vhost(websocket->context, &settings);
}

static void connect_to(struct websocket *websocket, const struct address *address)
{
    struct lws_vhost *host = new_host(websocket, address);
    if (host == NULL) {
        end_with(websocket, "cannot start libwebsockets", NULL);
        return;
    }
    wake_again(&websocket->wake);
    if (address->proxy.length > 0 && lws_set_proxy(host, address->proxy.bytes) != 0) {
        end_with(websocket, "the user and password of https_proxy are too long", NULL);
        return;
    }
    struct buffer path = {0};
    buffer_printf(&path, "%s%s", address->path[0] == '/' ? "" : "/", address->path);
    if (lws_client_connect_via_info(&(struct lws_client_connect_info){
            .context = websocket->context,
            .vhost = host,
            .address = address->origin.host,
            .port = address->origin.port,
            .host = address->authority.bytes,
            .path = path.bytes,
            .ssl_connection =
                (address->origin.is_https ? LCCSCF_USE_SSL : 0) | LCCSCF_HTTP_NO_FOLLOW_REDIRECT,
            .alpn = "http/1.1",
            .retry_and_idle_policy = &websocket->pings,
        }) == NULL) {
        end_with(websocket, "cannot connect", NULL);
    }
    buffer_release(&path);
}

struct websocket *websocket_open(struct websocket_options options)
{
    struct websocket *websocket = memory_new(1, sizeof *websocket);
    websocket->options = options;
    websocket->pings.secs_since_valid_ping = (uint16_t)options.ping_seconds;
    websocket->pings.secs_since_valid_hangup = (uint16_t)(2 * options.ping_seconds);
    pthread_mutex_init(&websocket->lock, NULL);
    struct address address = {0};
    const char *problem = read_address(&options, &address);
    if (problem != NULL) {
        end_with(websocket, problem, NULL);
    } else {
        connect_to(websocket, &address);
    }
    buffer_release(&address.authority);
    buffer_release(&address.proxy);
    return websocket;
}

const char *websocket_serve(struct websocket *websocket)
{
    if (websocket->end.length == 0 && lws_service(websocket->context, 0) < 0) {
        end_with(websocket, "libwebsockets failed", NULL);
    }
    return websocket->end.length > 0 ? websocket->end.bytes : NULL;
}

void websocket_send(struct websocket *websocket, const struct buffer *message)
{
    struct outgoing *added = memory_new(1, sizeof *added + LWS_PRE + message->length);
    added->length = message->length;
    memcpy(added->bytes + LWS_PRE, buffer_text(message), message->length);
    pthread_mutex_lock(&websocket->lock);
    bool was_empty = websocket->first == NULL;
    *(was_empty ? &websocket->first : &websocket->last->next) = added;
    websocket->last = added;
    pthread_mutex_unlock(&websocket->lock);
    if (was_empty) {
        lws_cancel_service(websocket->context);
    }
}

void websocket_close(struct websocket *websocket)
{
    websocket->closing = true;
    if (websocket->connection != NULL) {
        lws_callback_on_writable(websocket->connection);
    }
    int64_t deadline = clock_steady_ms() + GOODBYE_MS;
    while (websocket->connection != NULL && clock_steady_ms() < deadline &&
           lws_service(websocket->context, 0) >= 0) {
    }
    if (websocket->context != NULL) {
        lws_sul_cancel(&websocket->wake);
        lws_context_destroy(websocket->context);
    }
    for (struct outgoing *unsent; (unsent = take_outgoing(websocket)) != NULL;) {
        free(unsent);
    }
    pthread_mutex_destroy(&websocket->lock);
    buffer_release(&websocket->incoming);
    buffer_release(&websocket->end);
    free(websocket);
}
