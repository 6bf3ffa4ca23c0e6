#include "test/sandbox/chat.h"
#include "test/sandbox/client.h"
#include "test/sandbox/events.h"
#include "test/sandbox/http.h"
#include "test/sandbox/sockets.h"

#include <getopt.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_USAGE = 2,
    LONGEST_TICK_SECONDS = 86400
};

static const char usage[] =
    "usage: wordle-golf-sandbox serve [--port N] [--port-file FILE] [--server URL]...\n"
    "           [--signing-secret S] [--cron-secret S] [--bot-token T] [--app-token T]\n"
    "           [--client-id I] [--client-secret S] [--clock-file FILE] [--tick-seconds N]\n"
    "       wordle-golf-sandbox chat --url URL [--server URL]... [--as NAME] [--channel NAME]\n"
    "           [--demo]\n";

static const struct option known_options[] = {
    {"port", required_argument, NULL, 0},
    {"port-file", required_argument, NULL, 0},
    {"server", required_argument, NULL, 0},
    {"signing-secret", required_argument, NULL, 0},
    {"cron-secret", required_argument, NULL, 0},
    {"bot-token", required_argument, NULL, 0},
    {"app-token", required_argument, NULL, 0},
    {"client-id", required_argument, NULL, 0},
    {"client-secret", required_argument, NULL, 0},
    {"clock-file", required_argument, NULL, 0},
    {"tick-seconds", required_argument, NULL, 0},
    {"url", required_argument, NULL, 0},
    {"as", required_argument, NULL, 0},
    {"channel", required_argument, NULL, 0},
    {"demo", no_argument, NULL, 0},
    {0},
};

static bool is_number_up_to(const char *text, long most)
{
    return *text && text[strspn(text, "0123456789")] == '\0' && strtol(text, NULL, 10) <= most;
}

static const char *check_option(const char *name, const char *value)
{
    if (text_lists("server,url", name) && !client_is_loopback(value)) {
        return "an http:// URL on loopback";
    }
    if (strcmp(name, "port") == 0 && !is_number_up_to(value, UINT16_MAX)) {
        return "a number from 0 to 65535";
    }
    if (strcmp(name, "tick-seconds") == 0 && !is_number_up_to(value, LONGEST_TICK_SECONDS)) {
        return "a number from 0 to 86400";
    }
    return NULL;
}

/* Fills `options` by name; the repeatable --server becomes the list `servers`. */
static bool read_options(int count, char **arguments, json_t *options)
{
    int index = 0;
    int found = 0;
    while ((found = getopt_long(count, arguments, "", known_options, &index)) == 0) {
        const char *name = known_options[index].name;
        const char *value = optarg ? optarg : "true";
        const char *expected = check_option(name, value);
        if (expected) {
            fprintf(stderr, "--%s must be %s\n", name, expected);
            return false;
        }
        if (strcmp(name, "server") == 0) {
            json_array_append_new(json_object_get(options, "servers"), json_string(value));
        } else {
            field_set_text(options, name, value);
        }
    }
    return found == -1 && optind == count;
}

static void stop_world(struct world *world)
{
    pthread_mutex_lock(&world->lock);
    world->stopping = true;
    pthread_cond_broadcast(&world->changed);
    pthread_mutex_unlock(&world->lock);
}

static bool serve_until_signal(struct world *world, const json_t *options)
{
    void *(*const jobs[])(void *) = {events_courier, events_scheduler};
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    uint16_t port = (uint16_t)field_number(options, "port", 0);
    struct MHD_Daemon *daemon = http_start(world, &port);
    if (!daemon) {
        fprintf(stderr, "the sandbox cannot listen on 127.0.0.1:%u\n", (unsigned)port);
        return false;
    }
    pthread_t threads[COUNT_OF(jobs)];
    size_t started = 0;
    while (started < COUNT_OF(jobs) &&
           pthread_create(&threads[started], NULL, jobs[started], world) == 0) {
        started++;
    }
    const char *port_file = field_text_or(options, "port-file", NULL);
    bool ready = started == COUNT_OF(jobs) && (!port_file || text_save_number(port_file, port));
    if (ready) {
        int received = 0;
        fprintf(stderr, "sandbox listening on 127.0.0.1:%u\n", (unsigned)port);
        sigwait(&signals, &received);
    }
    stop_world(world);
    http_stop(daemon);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
    sockets_stop(world);
    return ready;
}

static int serve(const json_t *options)
{
    struct world_settings settings = {
        .signing_secret = field_text_or(options, "signing-secret", "sandbox-signing-secret"),
        .cron_secret = field_text_or(options, "cron-secret", "sandbox-cron-secret"),
        .bot_token = field_text_or(options, "bot-token", "xoxb-sandbox"),
        .app_token = field_text_or(options, "app-token", "xapp-sandbox"),
        .client_id = field_text_or(options, "client-id", "sandbox-client"),
        .client_secret = field_text_or(options, "client-secret", "sandbox-client-secret"),
        .clock_file = field_text_or(options, "clock-file", NULL),
        .tick_seconds = field_number(options, "tick-seconds", 0),
    };
    struct world world;
    bool served = world_init(&world, &settings);
    json_array_extend(world.servers, json_object_get(options, "servers"));
    served = served && serve_until_signal(&world, options);
    world_release(&world);
    return served ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    const char *command = argc > 1 ? argv[1] : "";
    if (strcmp(command, "--help") == 0) {
        fputs(usage, stdout);
        return EXIT_SUCCESS;
    }
    signal(SIGPIPE, SIG_IGN);
    curl_global_init(CURL_GLOBAL_DEFAULT);
    json_t *options = json_pack("{s[]}", "servers");
    bool valid = argc > 1 && read_options(argc - 1, argv + 1, options);
    int status = EXIT_USAGE;
    if (valid && strcmp(command, "serve") == 0) {
        status = serve(options);
    } else if (valid && strcmp(command, "chat") == 0 && field_has(options, "url")) {
        status = chat_run(options);
    } else {
        fputs(usage, stderr);
    }
    json_decref(options);
    curl_global_cleanup();
    return status;
}
