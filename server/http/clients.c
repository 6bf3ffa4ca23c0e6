#include "server/http/clients.h"

#include <stdlib.h>
#include <sys/socket.h>

#include "core/base/memory.h"
#include "server/base/clock.h"

static const int64_t NO_DEADLINE = INT64_MAX;

/* libmicrohttpd then finds the connection closed, and cleans up. */
static void cut_off(struct clients *clients, struct client *client)
{
    shutdown(client->socket, SHUT_RDWR);
    client->socket = -1;
    clients->count--;
}

void client_allow(struct client *client, int milliseconds)
{
    client->since_ms = clock_steady_ms();
    client->deadline_ms = milliseconds < 0 ? NO_DEADLINE : client->since_ms + milliseconds;
}

void client_send_last(struct client *client, const struct buffer *answer, int milliseconds)
{
    if (client->socket >= 0) {
        /* This falls short only for a client that has left its earlier answers unread. */
        (void)send(client->socket, answer->bytes, answer->length, MSG_DONTWAIT | MSG_NOSIGNAL);
        shutdown(client->socket, SHUT_WR);
    }
    client_allow(client, milliseconds);
}

struct client *clients_add(struct clients *clients, int socket)
{
    struct client *added = memory_new(1, sizeof *added);
    added->socket = socket;
    client_allow(added, CLIENT_REQUEST_MS);
    LIST_INSERT_HEAD(&clients->newest_first, added, link);
    if (++clients->count > CLIENTS_MAX) {
        struct client *slowest = added;
        for (struct client *client = added; client != NULL; client = LIST_NEXT(client, link)) {
            if (client->socket >= 0 && client->deadline_ms != NO_DEADLINE &&
                client->since_ms <= slowest->since_ms) {
                slowest = client;
            }
        }
        cut_off(clients, slowest);
    }
    return added;
}

void clients_remove(struct clients *clients, struct client *client)
{
    LIST_REMOVE(client, link);
    clients->count -= client->socket >= 0;
    free(client);
}

void clients_cut_overdue(struct clients *clients)
{
    int64_t now = clock_steady_ms();
    for (struct client *client = LIST_FIRST(&clients->newest_first); client != NULL;
         client = LIST_NEXT(client, link)) {
        if (client->socket >= 0 && client->deadline_ms <= now) {
            cut_off(clients, client);
        }
    }
}
