/*
 * Sends signed events to a server on loopback, and prints what it saw as JSON.
 *
 *   load PORT SECRET FILE COUNT CONNECTIONS RATE
 *
 * FILE has a body on each line, and is gone through again if COUNT asks for more. With RATE 0 each
 * connection sends as soon as it has its answer. Otherwise requests are due at RATE a second, and
 * each is timed from when it was due, so a server that falls behind cannot hide it.
 */
#include <arpa/inet.h>
#include <err.h>
#include <netinet/tcp.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

#include "core/base/buffer.h"
#include "core/base/memory.h"

enum {
    ANSWER_BYTES_MAX = 2048,
    EVENTS_AT_ONCE = 64,
    SILENCE_SECONDS_MAX = 30
};

struct connection {
    int socket;
    double due;
    char answer[ANSWER_BYTES_MAX];
    size_t length;
};

struct load {
    struct buffer *requests;
    size_t request_count;
    size_t count;
    double rate;
    double began;
    size_t sent;
    size_t answered;
    size_t refused;
    double *times;
    struct connection **idle; /* a queue, so that none is left unused long enough to be closed */
    size_t connection_count;
    size_t idle_first;
    size_t idle_count;
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static struct buffer sign(const char *secret, const char *body)
{
    long seconds = time(NULL);
    struct buffer text = {0};
    buffer_printf(&text, "v0:%ld:%s", seconds, body);
    unsigned char digest[EVP_MAX_MD_SIZE];
    unsigned length = 0;
    HMAC(EVP_sha256(), secret, (int)strlen(secret), (unsigned char *)text.bytes, text.length,
         digest, &length);
    buffer_clear(&text);
    buffer_printf(&text,
                  "POST /slack/events HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                  "User-Agent: Slackbot 1.0\r\nAccept: */*\r\nContent-Type: application/json\r\n"
                  "Content-Length: %zu\r\nX-Slack-Request-Timestamp: %ld\r\nX-Slack-Signature: v0=",
                  strlen(body), seconds);
    for (unsigned i = 0; i < length; i++) {
        buffer_printf(&text, "%02x", digest[i]);
    }
    buffer_printf(&text, "\r\n\r\n%s", body);
    return text;
}

static void read_requests(struct load *load, const char *secret, const char *path)
{
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        err(1, "%s", path);
    }
    load->requests = memory_new(load->count, sizeof *load->requests);
    char *line = NULL;
    size_t size = 0;
    while (load->request_count < load->count && getline(&line, &size, file) > 0) {
        line[strcspn(line, "\n")] = '\0';
        load->requests[load->request_count++] = sign(secret, line);
    }
    free(line);
    fclose(file);
    if (load->request_count == 0) {
        errx(1, "%s has no events", path);
    }
}

static void make_idle(struct load *load, struct connection *connection)
{
    load->idle[(load->idle_first + load->idle_count++) % load->connection_count] = connection;
}

static void connect_all(struct load *load, int poller, uint16_t port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    load->idle = memory_new(load->connection_count, sizeof(struct connection *));
    for (size_t i = 0; i < load->connection_count; i++) {
        struct connection *connection = memory_new(1, sizeof *connection);
        connection->socket = socket(AF_INET, SOCK_STREAM, 0);
        setsockopt(connection->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        if (connect(connection->socket, (struct sockaddr *)&address, sizeof address) != 0) {
            err(1, "connect");
        }
        epoll_ctl(poller, EPOLL_CTL_ADD, connection->socket,
                  &(struct epoll_event){EPOLLIN, {.ptr = connection}});
        make_idle(load, connection);
    }
}

/* Returns the seconds until the next request can go. */
static double send_what_is_due(struct load *load)
{
    while (load->sent < load->count && load->idle_count > 0) {
        double due = load->rate > 0 ? load->began + (double)load->sent / load->rate : now();
        double wait = due - now();
        if (wait > 0) {
            return wait;
        }
        struct connection *connection = load->idle[load->idle_first];
        load->idle_first = (load->idle_first + 1) % load->connection_count;
        load->idle_count--;
        connection->due = due;
        const struct buffer *request = &load->requests[load->sent++ % load->request_count];
        if (write(connection->socket, request->bytes, request->length) !=
            (ssize_t)request->length) {
            err(1, "write");
        }
    }
    return SILENCE_SECONDS_MAX;
}

static bool is_whole(const struct connection *connection)
{
    const char *body = strstr(connection->answer, "\r\n\r\n");
    if (body == NULL) {
        return false;
    }
    const char *length = strcasestr(connection->answer, "\r\ncontent-length:");
    if (length == NULL) {
        return strstr(body, "\r\n0\r\n\r\n") != NULL; /* chunked */
    }
    return strlen(body + 4) >= strtoul(strchr(length, ':') + 1, NULL, 10);
}

static void receive(struct load *load, struct connection *connection)
{
    ssize_t length = read(connection->socket, connection->answer + connection->length,
                          sizeof connection->answer - 1 - connection->length);
    if (length <= 0) {
        errx(1, "the server closed a connection");
    }
    connection->length += (size_t)length;
    connection->answer[connection->length] = '\0';
    if (is_whole(connection)) {
        load->refused += strncmp(connection->answer, "HTTP/1.1 200", strlen("HTTP/1.1 200")) != 0;
        load->times[load->answered++] = now() - connection->due;
        connection->length = 0;
        make_idle(load, connection);
    }
}

static int compare_times(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

int main(int argc, char **argv)
{
    static struct load load;
    if (argc != 7) {
        errx(2, "usage: load PORT SECRET FILE COUNT CONNECTIONS RATE");
    }
    load.count = strtoul(argv[4], NULL, 10);
    load.connection_count = strtoul(argv[5], NULL, 10);
    load.rate = strtod(argv[6], NULL);
    if (load.count == 0 || load.connection_count == 0) {
        errx(2, "COUNT and CONNECTIONS must be positive");
    }
    load.times = memory_new(load.count, sizeof *load.times);
    read_requests(&load, argv[2], argv[3]);
    int poller = epoll_create1(0);
    connect_all(&load, poller, (uint16_t)strtoul(argv[1], NULL, 10));

    load.began = now();
    while (load.answered < load.count) {
        double wait = send_what_is_due(&load);
        struct timespec timeout = {(time_t)wait, (long)((wait - (double)(time_t)wait) * 1e9)};
        struct epoll_event events[EVENTS_AT_ONCE];
        int ready = epoll_pwait2(poller, events, EVENTS_AT_ONCE, &timeout, NULL);
        if (ready < 0 || (ready == 0 && wait >= SILENCE_SECONDS_MAX)) {
            errx(1, "the server stopped answering");
        }
        for (int i = 0; i < ready; i++) {
            receive(&load, events[i].data.ptr);
        }
    }
    double ended = now();
    qsort(load.times, load.count, sizeof *load.times, compare_times);
    printf("{\"began\": %.6f, \"ended\": %.6f, \"refused\": %zu, \"median_ms\": %.3f, "
           "\"p99_ms\": %.3f, \"worst_ms\": %.3f}\n",
           load.began, ended, load.refused, load.times[load.count / 2] * 1e3,
           load.times[load.count * 99 / 100] * 1e3, load.times[load.count - 1] * 1e3);
    return 0;
}
