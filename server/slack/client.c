#include "server/slack/client.h"

#include <curl/curl.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "server/base/log.h"
#include "server/base/thread.h"
#include "server/base/url.h"

enum {
    LOOK_UP_SECONDS_MAX = 120,
    ADDRESS_KEPT_SECONDS = 300, /* well past the longest wait between a call's tries */
    IDLE_CONNECTIONS_MAX = 128,
    SPARE_HANDLES_MAX = 64,
    /* Less than the time after which load balancers drop one, which would put a call in doubt. */
    IDLE_CONNECTION_SECONDS = 30,
    POLL_MS = 1000,
};

struct transfer {
    struct slack_call *call;
    void (*done)(void *context);
    void *context;
    CURL *easy;
    struct curl_slist *headers;
    struct transfer *next_waiting;
    LIST_ENTRY(transfer) among_active;
};

struct slack_client {
    const struct config *config;
    bool on_loopback;
    pthread_t thread;
    CURLM *multi;
    atomic_bool hung_up;
    atomic_bool stopping;

    /* Only for the client's thread. */
    LIST_HEAD(, transfer) active;
    CURL *spare[SPARE_HANDLES_MAX];
    size_t spare_count;
    CURL *look_up; /* or NULL */

    pthread_mutex_t lock;
    struct transfer *waiting;
};

static size_t receive(char *bytes, size_t size, size_t count, void *context)
{
    struct slack_call *call = context;
    size_t most = call->download_bytes_max > 0 ? call->download_bytes_max : SLACK_REPLY_BYTES_MAX;
    if (call->received.length + size * count > most) {
        call->trouble = "an answer that was too large";
        return 0;
    }
    buffer_add_bytes(&call->received, bytes, size * count);
    return size * count;
}

/*
 * When a reused connection closes without an answer, libcurl sends the request again by itself.
 * That would double a post, so only the first sending is let through.
 */
/* NOLINTNEXTLINE(readability-non-const-parameter): libcurl sets the signature */
static int before_sending(void *context, char *remote_address, char *local_address, int remote_port,
                          int local_port)
{
    (void)remote_address, (void)local_address, (void)remote_port, (void)local_port;
    struct slack_call *call = context;
    if (call->sent) {
        call->trouble = "the connection closed without an answer";
        return CURL_PREREQFUNC_ABORT;
    }
    call->sent = true;
    return CURL_PREREQFUNC_OK;
}

static void set_request(const struct slack_client *client, struct transfer *transfer)
{
    struct slack_call *call = transfer->call;
    struct buffer text = {0};
    buffer_printf(&text, "%s%s", client->config->api_url, call->method);
    curl_easy_setopt(transfer->easy, CURLOPT_URL, call->url != NULL ? call->url : text.bytes);
    buffer_clear(&text);
    buffer_printf(&text, "Content-Type: %s", slack_call_encode(call));
    transfer->headers = curl_slist_append(curl_slist_append(NULL, "Expect:"), text.bytes);
    if ((call->url == NULL || call->download_bytes_max > 0) && call->token.length > 0) {
        buffer_clear(&text);
        buffer_printf(&text, "Authorization: Bearer %s", call->token.bytes);
        transfer->headers = curl_slist_append(transfer->headers, text.bytes);
    }
    buffer_release(&text);
    curl_easy_setopt(transfer->easy, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(transfer->easy, CURLOPT_POSTFIELDSIZE, (long)call->bytes.length);
    curl_easy_setopt(transfer->easy, CURLOPT_POSTFIELDS, buffer_text(&call->bytes));
    if (call->download_bytes_max > 0) {
        curl_easy_setopt(transfer->easy, CURLOPT_HTTPGET, 1L);
    }
}

static CURL *new_handle(const struct slack_client *client)
{
    CURL *easy = curl_easy_init();
    if (easy == NULL) {
        abort();
    }
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "wordle-golf");
    /* Over HTTP/2 all calls share one connection, and stall with it. */
    curl_easy_setopt(easy, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    /* Otherwise a call that times out in DNS waits for its resolver, on the thread of them all. */
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(easy, CURLOPT_DNS_CACHE_TIMEOUT, (long)ADDRESS_KEPT_SECONDS);
    curl_easy_setopt(easy, CURLOPT_MAXAGE_CONN, (long)IDLE_CONNECTION_SECONDS);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, receive);
    /* With only the bundle, connections share one copy of the trusted certificates. */
    curl_easy_setopt(easy, CURLOPT_CAPATH, NULL);
    if (client->config->ca_file != NULL) {
        curl_easy_setopt(easy, CURLOPT_CAINFO, client->config->ca_file);
    }
    if (client->on_loopback) {
        curl_easy_setopt(easy, CURLOPT_PROXY, "");
    }
    return easy;
}

/* With set_request(), this replaces all that the handle's last call had set. */
static void take_handle(struct slack_client *client, struct transfer *transfer)
{
    CURL *easy =
        client->spare_count > 0 ? client->spare[--client->spare_count] : new_handle(client);
    int timeout_ms = transfer->call->timeout_ms > 0 ? transfer->call->timeout_ms
                                                    : client->config->slack_timeout_seconds * 1000;
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)timeout_ms);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer->call);
    curl_easy_setopt(easy, CURLOPT_PREREQFUNCTION, before_sending);
    curl_easy_setopt(easy, CURLOPT_PREREQDATA, transfer->call);
    transfer->easy = easy;
}

static void finish(struct transfer *transfer, const char *trouble)
{
    if (transfer->call->trouble == NULL) {
        transfer->call->trouble = trouble;
    }
    curl_slist_free_all(transfer->headers);
    transfer->done(transfer->context);
    free(transfer);
}

static void start_transfer(struct slack_client *client, struct transfer *transfer)
{
    struct slack_call *call = transfer->call;
    if (call->url != NULL && !(call->download_bytes_max > 0 ? url_is_slack_file : url_is_slack)(
                                 call->url, client->config->api_url)) {
        log_warning("%s: the URL is not one of Slack's", call->method);
        call->status = 403;
        finish(transfer, NULL);
        return;
    }
    take_handle(client, transfer);
    set_request(client, transfer);
    LIST_INSERT_HEAD(&client->active, transfer, among_active);
    curl_multi_add_handle(client->multi, transfer->easy);
}

/*
 * A look-up is lost with the call that gave up on it, so with slow DNS none would ever succeed.
 * This one has time to end, and leaves the address in libcurl's cache. It sends no request.
 */
static void look_up_patiently(struct slack_client *client, const struct slack_call *call)
{
    if (client->look_up == NULL) {
        client->look_up = new_handle(client);
        curl_easy_setopt(client->look_up, CURLOPT_URL,
                         call->url != NULL ? call->url : client->config->api_url);
        curl_easy_setopt(client->look_up, CURLOPT_CONNECT_ONLY, 1L);
        curl_easy_setopt(client->look_up, CURLOPT_TIMEOUT, (long)LOOK_UP_SECONDS_MAX);
        curl_multi_add_handle(client->multi, client->look_up);
    }
}

static void end_look_up(struct slack_client *client)
{
    curl_multi_remove_handle(client->multi, client->look_up);
    curl_easy_cleanup(client->look_up);
    client->look_up = NULL;
}

static void end_transfer(struct slack_client *client, struct transfer *transfer, CURLcode result)
{
    if (result == CURLE_OK) {
        curl_off_t retry_after = 0;
        curl_easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &transfer->call->status);
        curl_easy_getinfo(transfer->easy, CURLINFO_RETRY_AFTER, &retry_after);
        transfer->call->retry_after_seconds = retry_after;
        struct curl_header *scopes = NULL;
        if (transfer->call->scopes != NULL &&
            curl_easy_header(transfer->easy, "x-oauth-scopes", 0, CURLH_HEADER, -1, &scopes) ==
                CURLHE_OK) {
            buffer_add(transfer->call->scopes, scopes->value);
        }
    }
    curl_off_t resolved_us = 0;
    curl_easy_getinfo(transfer->easy, CURLINFO_NAMELOOKUP_TIME_T, &resolved_us);
    if (result == CURLE_OPERATION_TIMEDOUT && resolved_us == 0 && !transfer->call->sent) {
        transfer->call->trouble = "the DNS look-up timed out";
        look_up_patiently(client, transfer->call);
    }
    curl_multi_remove_handle(client->multi, transfer->easy);
    if (result == CURLE_OK && client->spare_count < SPARE_HANDLES_MAX) {
        client->spare[client->spare_count++] = transfer->easy;
    } else {
        curl_easy_cleanup(transfer->easy);
    }
    LIST_REMOVE(transfer, among_active);
    finish(transfer, curl_easy_strerror(result));
}

static void end_finished_transfers(struct slack_client *client)
{
    const CURLMsg *message = NULL;
    while ((message = curl_multi_info_read(client->multi, &(int){0})) != NULL) {
        char *transfer = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
        if (transfer != NULL) {
            end_transfer(client, (struct transfer *)transfer, message->data.result);
        } else {
            end_look_up(client);
        }
    }
}

static void *run_client(void *context)
{
    struct slack_client *client = context;
    while (!client->stopping) {
        pthread_mutex_lock(&client->lock);
        struct transfer *waiting = client->waiting;
        client->waiting = NULL;
        pthread_mutex_unlock(&client->lock);
        while (waiting != NULL) {
            struct transfer *transfer = waiting;
            waiting = waiting->next_waiting;
            start_transfer(client, transfer);
        }
        struct transfer *cut_off = client->hung_up ? LIST_FIRST(&client->active) : NULL;
        while (cut_off != NULL) {
            struct transfer *transfer = cut_off;
            cut_off = LIST_NEXT(cut_off, among_active);
            end_transfer(client, transfer, CURLE_ABORTED_BY_CALLBACK);
        }
        curl_multi_perform(client->multi, &(int){0});
        end_finished_transfers(client);
        curl_multi_poll(client->multi, NULL, 0, POLL_MS, NULL);
    }
    return NULL;
}

struct slack_client *slack_client_start(const struct config *config)
{
    struct slack_client *client = memory_new(1, sizeof *client);
    client->config = config;
    client->on_loopback = url_is_loopback(config->api_url);
    client->multi = curl_multi_init();
    if (client->multi == NULL) {
        log_error("cannot start libcurl");
        abort();
    }
    curl_multi_setopt(client->multi, CURLMOPT_MAXCONNECTS, (long)IDLE_CONNECTIONS_MAX);
    pthread_mutex_init(&client->lock, NULL);
    client->thread = thread_start("slack-client", run_client, client);
    return client;
}

void slack_client_hang_up(struct slack_client *client)
{
    client->hung_up = true;
    curl_multi_wakeup(client->multi);
}

void slack_client_stop(struct slack_client *client)
{
    client->stopping = true;
    curl_multi_wakeup(client->multi);
    pthread_join(client->thread, NULL);
    if (client->look_up != NULL) {
        end_look_up(client);
    }
    while (client->spare_count > 0) {
        curl_easy_cleanup(client->spare[--client->spare_count]);
    }
    curl_multi_cleanup(client->multi);
    pthread_mutex_destroy(&client->lock);
    free(client);
}

void slack_client_send(struct slack_client *client, struct slack_call *call,
                       void (*done)(void *context), void *context)
{
    struct transfer *transfer = memory_new(1, sizeof *transfer);
    *transfer = (struct transfer){.call = call, .done = done, .context = context};
    pthread_mutex_lock(&client->lock);
    bool first = client->waiting == NULL;
    transfer->next_waiting = client->waiting;
    client->waiting = transfer;
    pthread_mutex_unlock(&client->lock);
    if (first) {
        curl_multi_wakeup(client->multi);
    }
}

static void wake_caller(void *ended)
{
    sem_post(ended);
}

void slack_client_call(struct slack_client *client, struct slack_call *call)
{
    sem_t ended;
    sem_init(&ended, 0, 0);
    slack_client_send(client, call, wake_caller, &ended);
    while (sem_wait(&ended) != 0) { /* a signal interrupted it */
    }
    sem_destroy(&ended);
    slack_call_conclude(call);
}
