#include "test/sandbox/world.h"

#include "test/sandbox/methods.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static bool load_clock(struct world *world)
{
    const char *path = world->settings.clock_file;
    FILE *file = path ? fopen(path, "r") : NULL;
    if (!file) {
        return world_set_clock(world, 0);
    }
    char line[32] = "";
    char *end = line;
    if (fgets(line, sizeof line, file)) {
        world->clock_offset = strtoll(line, &end, 10);
    }
    fclose(file);
    if (*end != '\0' && *end != '\n') {
        fprintf(stderr, "%s: the clock file must hold a whole number of seconds\n", path);
        return false;
    }
    return world_set_clock(world, world->clock_offset);
}

bool world_init(struct world *world, const struct world_settings *settings)
{
    *world = (struct world){
        .settings = *settings,
        /* Ids must not repeat those that the server kept from an earlier run. */
        .last_id = world_real_microseconds(),
        .servers = json_array(),
        .teams = json_object(),
        .tokens = json_object(),
        .tickets = json_object(),
        .events = json_array(),
        .echoes = json_array(),
        .surfaces = json_array(),
        .journal = json_array(),
        .calls = json_array(),
        .faults = json_array(),
    };
    pthread_mutex_init(&world->lock, NULL);
    pthread_cond_init(&world->changed, NULL);
    world_ensure_team(world, DEFAULT_TEAM);
    return load_clock(world);
}

void world_release(struct world *world)
{
    json_t *owned[] = {world->servers, world->teams,    world->tokens,  world->tickets,
                       world->events,  world->surfaces, world->journal, world->echoes,
                       world->calls,   world->faults};
    for (size_t i = 0; i < COUNT_OF(owned); i++) {
        json_decref(owned[i]);
    }
    free(world->socket_url);
    pthread_cond_destroy(&world->changed);
    pthread_mutex_destroy(&world->lock);
}

bool world_sleep(struct world *world, int64_t milliseconds)
{
    int64_t end = world_real_microseconds() + milliseconds * 1000;
    struct timespec deadline = {(time_t)(end / MICROSECONDS), (long)(end % MICROSECONDS) * 1000};
    while (!world->stopping) {
        if (pthread_cond_timedwait(&world->changed, &world->lock, &deadline) != 0) {
            break;
        }
    }
    return !world->stopping;
}

int64_t world_real_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * MICROSECONDS + now.tv_nsec / 1000;
}

int64_t world_game_microseconds(const struct world *world)
{
    return world_real_microseconds() + world->clock_offset * MICROSECONDS;
}

bool world_set_clock(struct world *world, int64_t offset)
{
    if (world->settings.clock_file && !text_save_number(world->settings.clock_file, offset)) {
        return false;
    }
    world->clock_offset = offset;
    return true;
}

/* Ids follow names so that a restarted sandbox has the players that the database remembers. */
static char *id_for(char prefix, const char *id, const char *name)
{
    if (id) {
        return text_format("%s", id);
    }
    struct text text;
    FILE *out = text_open(&text);
    fputc(prefix, out);
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (isalnum(*at)) {
            fputc(toupper(*at), out);
        } else {
            fprintf(out, "%02X", *at);
        }
    }
    return text_close(&text);
}

json_t *world_user(const json_t *team, const char *id)
{
    return json_object_get(json_object_get(team, "users"), id);
}

json_t *world_channel(const json_t *team, const char *id)
{
    return json_object_get(json_object_get(team, "channels"), id);
}

json_t *world_ensure_user(json_t *team, const char *id, const char *name)
{
    char *key = id_for('U', id, name);
    if (!world_user(team, key)) {
        json_object_set_new(json_object_get(team, "users"), key,
                            json_pack("{ss ss ss ss sb sb sb s{ss ss}}", "id", key, "team_id",
                                      field_text(team, "id"), "name", name, "tz", DEFAULT_ZONE,
                                      "is_admin", false, "is_bot", false, "deleted", false,
                                      "profile", "display_name", name, "real_name", name));
    }
    json_t *user = world_user(team, key);
    free(key);
    return user;
}

json_t *world_ensure_channel(json_t *team, const char *id, const char *name)
{
    char *key = id_for('C', id, name);
    if (!world_channel(team, key)) {
        json_object_set_new(json_object_get(team, "channels"), key,
                            json_pack("{ss ss sb sb sb sb s[] s{} s{}}", "id", key, "name", name,
                                      "is_member", false, "is_archived", false, "is_private", false,
                                      "is_im", false, "history", "threads", "by_ts"));
    }
    json_t *channel = world_channel(team, key);
    free(key);
    return channel;
}

json_t *world_direct_channel(json_t *team, const char *user)
{
    char *id = text_format("D%s", user);
    json_t *channel = world_ensure_channel(team, id, "directmessage");
    json_object_update_new(channel,
                           json_pack("{sb sb ss}", "is_im", true, "is_member", true, "user", user));
    free(id);
    return channel;
}

void world_install(struct world *world, json_t *team, const char *token)
{
    json_object_set_new(world->tokens, token, json_pack("{ss}", "team", field_text(team, "id")));
    field_set_text(team, "token", token);
    json_object_set_new(team, "installed", json_true());
}

json_t *world_ensure_team(struct world *world, const char *id)
{
    static const char *const players[] = {"alice", "bob", "carol", "dave", "erin"};
    json_t *team = json_object_get(world->teams, id);
    if (team) {
        return team;
    }
    bool first = strcmp(id, DEFAULT_TEAM) == 0;
    team = json_pack("{ss so so so s{} s{} s{} s{}}", "id", id, "name",
                     json_sprintf("Workspace %s", id), "bot_user",
                     json_sprintf("UBOT%s", first ? "" : id), "scopes", methods_all_scopes(),
                     "users", "channels", "modals", "homes");
    json_object_set_new(world->teams, id, team);
    char *token =
        text_format("%s%s%s", world->settings.bot_token, first ? "" : "-", first ? "" : id);
    world_install(world, team, token);
    free(token);
    json_object_set_new(world_ensure_user(team, field_text(team, "bot_user"), "wordle"), "is_bot",
                        json_true());
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        json_object_set_new(world_ensure_user(team, NULL, players[i]), "is_admin",
                            json_boolean(i == 0));
    }
    json_object_set_new(world_ensure_channel(team, NULL, "wordle"), "is_member", json_true());
    return team;
}

json_t *world_new_id(struct world *world, const char *prefix)
{
    return json_sprintf("%s%" PRIX64, prefix, (uint64_t)++world->last_id);
}

const char *world_issue(struct world *world, const char *kind, json_t *ticket)
{
    const char prefix[] = {(char)toupper((unsigned char)*kind), '\0'};
    json_object_update_new(ticket,
                           json_pack("{so ss sI}", "id", world_new_id(world, prefix), "kind", kind,
                                     "issued", (json_int_t)world_real_microseconds()));
    const char *id = field_text(ticket, "id");
    json_object_set_new(world->tickets, id, ticket);
    return id;
}

json_t *world_ticket(const struct world *world, const char *kind, const char *id)
{
    json_t *ticket = json_object_get(world->tickets, id);
    return field_is(ticket, "kind", kind) ? ticket : NULL;
}

bool world_ticket_expired(const json_t *ticket, int64_t life_seconds)
{
    return world_real_microseconds() - field_number(ticket, "issued", 0) >
           life_seconds * MICROSECONDS;
}

json_t *world_record(struct world *world, const char *kind, const json_t *team, const char *channel,
                     json_t *details)
{
    json_t *entry =
        json_pack("{sI ss ss ss}", "seq", (json_int_t)json_array_size(world->journal) + 1, "kind",
                  kind, "team", field_text(team, "id"), "channel", channel);
    json_object_update_missing(entry, details);
    json_array_append_new(world->journal, entry);
    return entry;
}

void world_add_surface(struct world *world, const char *type, const json_t *team,
                       const json_t *channel, const char *user, json_t *content)
{
    json_array_append_new(world->surfaces, json_pack("{ss ss sO* ss sO}", "type", type, "team",
                                                     field_text(team, "id"), "channel", channel,
                                                     "user", user, "content", content));
}
