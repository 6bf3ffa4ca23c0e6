/*
 * A Slack that does as little as it can, so that a benchmark on few cores measures the server. It
 * says yes to every call, after a delay, and counts posts by the key in their metadata.
 *
 *   stand-in [KEY.pem CERTIFICATE.pem]
 *
 *   /delay/MS   sets the delay
 *   /counts     for each event type: distinct posts, repeats, and when the last one came
 */
#include <arpa/inet.h>
#include <err.h>
#include <microhttpd.h>
#include <search.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "core/base/buffer.h"
#include "core/base/memory.h"

enum {
    CONNECTIONS_MAX = 8192,
    CONNECTION_BYTES = 8192,
    IDLE_MS = 1000,
    FIELD_BYTES = 128
};

struct call {
    struct MHD_Connection *connection;
    struct buffer body;
    bool delayed;
    double due;
    struct call *next;
};

struct tally {
    const char *event_type;
    long posts;
    long repeats;
    double last;
};

struct stand_in {
    unsigned port;
    double delay;
    struct call *first_delayed;
    struct call *last_delayed;
    long serial;
    void *keys; /* a search tree */
    struct tally tallies[4];
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* The text between `start` and the next of `ends`, or "". */
static void find_field(const char *body, const char *start, const char *ends, char out[FIELD_BYTES])
{
    const char *found = strstr(body, start);
    found = found != NULL ? found + strlen(start) : "";
    snprintf(out, FIELD_BYTES, "%.*s", (int)strcspn(found, ends), found);
}

static int compare_keys(const void *left, const void *right)
{
    return strcmp(left, right);
}

static void count_key(struct stand_in *slack, struct tally *tally, const char *key)
{
    char *copy = memory_copy_text(key);
    char **stored = tsearch(copy, &slack->keys, compare_keys);
    if (stored != NULL && *stored == copy) {
        tally->posts++;
    } else {
        tally->repeats++;
        free(copy);
    }
    tally->last = now();
}

static void count_post(struct stand_in *slack, char *body)
{
    if (body[0] != '{') {
        MHD_http_unescape(body); /* Bolt sends a form */
    }
    char key[FIELD_BYTES];
    char event_type[FIELD_BYTES];
    find_field(body, "\"key\":\"", "\"", key);
    find_field(body, "\"event_type\":\"", "\"", event_type);
    for (size_t i = 0; i < sizeof slack->tallies / sizeof *slack->tallies; i++) {
        if (strcmp(slack->tallies[i].event_type, event_type) != 0) {
            continue;
        }
        count_key(slack, &slack->tallies[i], key);
        /* Merged replies count one each. The first of their keys is the post's own. */
        const char *rest = strstr(body, "\"keys\":[");
        while (rest != NULL && *(rest += strcspn(rest, ",]")) == ',') {
            find_field(++rest, "\"", "\"", key);
            count_key(slack, &slack->tallies[i], key);
        }
    }
}

static void write_counts(const struct stand_in *slack, struct buffer *answer)
{
    for (size_t i = 0; i < sizeof slack->tallies / sizeof *slack->tallies; i++) {
        const struct tally *tally = &slack->tallies[i];
        buffer_printf(answer, "%s\"%s\":{\"posts\":%ld,\"repeats\":%ld,\"last\":%.6f}",
                      i == 0 ? "{" : ",", tally->event_type, tally->posts, tally->repeats,
                      tally->last);
    }
    buffer_add(answer, "}");
}

static void write_answer(struct stand_in *slack, const char *path, struct buffer *body,
                         struct buffer *answer)
{
    char field[FIELD_BYTES];
    if (strcmp(path, "/counts") == 0) {
        write_counts(slack, answer);
    } else if (strncmp(path, "/delay/", strlen("/delay/")) == 0) {
        slack->delay = strtod(path + strlen("/delay/"), NULL) / 1e3;
        buffer_add(answer, "{}");
    } else if (strcmp(path, "/api/chat.postMessage") == 0 && body->length > 0) {
        count_post(slack, body->bytes);
        buffer_printf(answer, "{\"ok\":true,\"channel\":\"C1\",\"ts\":\"1798221600.%06ld\"}",
                      slack->serial++ % 1000000);
    } else if (strcmp(path, "/api/users.info") == 0) {
        find_field(buffer_text(body), "user=", "&", field);
        buffer_printf(answer,
                      "{\"ok\":true,\"user\":{\"id\":\"%s\",\"tz\":\"America/Los_Angeles\","
                      "\"profile\":{\"display_name\":\"Player %s\"}}}",
                      field, field);
    } else if (strcmp(path, "/api/oauth.v2.access") == 0) {
        find_field(buffer_text(body), "code=", "&", field); /* the code names the workspace */
        buffer_printf(answer,
                      "{\"ok\":true,\"access_token\":\"xoxb-%s\",\"token_type\":\"bot\","
                      "\"scope\":\"\",\"bot_user_id\":\"UBOT\",\"app_id\":\"A1\","
                      "\"team\":{\"id\":\"%s\",\"name\":\"%s\"},\"authed_user\":{\"id\":\"U1\"}}",
                      field, field, field);
    } else {
        buffer_printf(answer,
                      "{\"ok\":true,\"messages\":[],\"file_id\":\"F1\","
                      "\"upload_url\":\"http://127.0.0.1:%u/upload\"}",
                      slack->port);
    }
}

static void delay(struct stand_in *slack, struct call *call)
{
    call->delayed = true;
    call->due = now() + slack->delay;
    *(slack->first_delayed != NULL ? &slack->last_delayed->next : &slack->first_delayed) = call;
    slack->last_delayed = call;
    MHD_suspend_connection(call->connection);
}

static enum MHD_Result on_progress(void *context, struct MHD_Connection *connection,
                                   const char *path, const char *method, const char *version,
                                   const char *upload, size_t *upload_size, void **state)
{
    (void)method, (void)version;
    struct stand_in *slack = context;
    struct call *call = *state;
    if (call == NULL) {
        *state = call = memory_new(1, sizeof *call);
        call->connection = connection;
        return MHD_YES;
    }
    if (*upload_size > 0) {
        buffer_add_bytes(&call->body, upload, *upload_size);
        *upload_size = 0;
        return MHD_YES;
    }
    if (slack->delay > 0 && !call->delayed && strncmp(path, "/api/", strlen("/api/")) == 0) {
        delay(slack, call);
        return MHD_YES;
    }
    struct buffer answer = {0};
    write_answer(slack, path, &call->body, &answer);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(answer.length, answer.bytes, MHD_RESPMEM_MUST_FREE);
    MHD_add_response_header(response, "Content-Type", "application/json; charset=utf-8");
    enum MHD_Result result = MHD_queue_response(connection, MHD_HTTP_OK, response);
    MHD_destroy_response(response);
    return result;
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode how)
{
    (void)context, (void)connection, (void)how;
    struct call *call = *state;
    if (call != NULL) {
        buffer_release(&call->body);
        free(call);
    }
}

/* Returns the milliseconds until the next one is due. */
static int resume_due_calls(struct stand_in *slack)
{
    int wait_ms = IDLE_MS;
    while (slack->first_delayed != NULL) {
        double wait = slack->first_delayed->due - now();
        if (wait > 0) {
            return wait_ms == 0 ? 0 : (int)(wait * 1e3) + 1;
        }
        MHD_resume_connection(slack->first_delayed->connection);
        slack->first_delayed = slack->first_delayed->next;
        wait_ms = 0;
    }
    return wait_ms;
}

static char *read_file(const char *path)
{
    FILE *file = fopen(path, "r");
    char *text = NULL;
    if (file == NULL || getdelim(&text, &(size_t){0}, '\0', file) < 0) {
        err(1, "%s", path);
    }
    fclose(file);
    return text;
}

static void stop(int number)
{
    (void)number;
    _exit(0);
}

int main(int argc, char **argv)
{
    static struct stand_in slack = {.tallies = {{.event_type = "hole_scored"},
                                                {.event_type = "standings_posted"},
                                                {.event_type = "round_finished"},
                                                {.event_type = "cup_finished"}}};
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = stop}, NULL);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
    bool tls = argc == 3;
    struct sockaddr_in loopback = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_SOCK_ADDR, 0, &loopback},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_BYTES, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, CONNECTIONS_MAX, NULL},
        {tls ? MHD_OPTION_HTTPS_MEM_KEY : MHD_OPTION_END, 0, tls ? read_file(argv[1]) : NULL},
        {MHD_OPTION_HTTPS_MEM_CERT, 0, tls ? read_file(argv[2]) : NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    struct MHD_Daemon *daemon =
        MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | (tls ? MHD_USE_TLS : 0), 0,
                         NULL, NULL, on_progress, &slack, MHD_OPTION_NOTIFY_COMPLETED, on_completed,
                         NULL, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
    if (daemon == NULL) {
        errx(1, "cannot listen");
    }
    slack.port = MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    fprintf(stderr, "listening on 127.0.0.1:%u\n", slack.port);
    for (;;) {
        MHD_run_wait(daemon, resume_due_calls(&slack));
    }
}
