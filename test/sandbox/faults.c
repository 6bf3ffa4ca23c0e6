#include "test/sandbox/faults.h"

#include <inttypes.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

enum {
    OVERSIZED_BYTES = 16 * 1024 * 1024
};

#define KINDS                                                                                      \
    "delay,429,500,error,drop,accept_delay,accept_500,accept_drop,oversized,garbage,amend,replace"

const char *faults_add(struct world *world, json_t *fault)
{
    if (!text_lists(KINDS, field_text(fault, "kind"))) {
        return "a fault's kind is one of " KINDS;
    }
    json_t *copy = json_copy(fault);
    if (!json_object_get(copy, "count") && !json_object_get(copy, "probability")) {
        json_object_set_new(copy, "count", json_integer(1));
    }
    size_t place = field_flag(copy, "first") ? 0 : json_array_size(world->faults);
    json_array_insert_new(world->faults, place, copy);
    return NULL;
}

static bool matches(const json_t *fault, const char *key, const char *value)
{
    return !field_has(fault, key) || field_is(fault, key, value);
}

/* Each fault has its own sequence, so adding one leaves the draws of the others alone. */
static bool chance_strikes(json_t *fault)
{
    const json_t *probability = json_object_get(fault, "probability");
    if (!probability) {
        return true;
    }
    uint32_t state = (uint32_t)field_number(fault, "seed", 1) * 1664525U + 1013904223U;
    json_object_set_new(fault, "seed", json_integer(state));
    return state / (UINT32_MAX + 1.0) < json_number_value(probability);
}

/* A rate limit lets `burst` calls through at once, and earns them back at `per_minute`. */
static bool allowance_is_spent(json_t *fault, const char *team, const char *channel, int64_t now)
{
    int64_t per_minute = field_number(fault, "per_minute", 0);
    if (per_minute <= 0) {
        return true;
    }
    int64_t cost = MICROSECONDS / per_minute * 60;
    char *key = text_format("full_at %s %s", team, field_flag(fault, "per_channel") ? channel : "");
    int64_t full_at = field_number(fault, key, 0);
    full_at = (full_at > now ? full_at : now) + cost;
    bool spent = full_at - now > cost * field_number(fault, "burst", per_minute);
    if (!spent) {
        json_object_set_new(fault, key, json_integer(full_at));
    }
    free(key);
    return spent;
}

json_t *faults_draw(struct world *world, const char *method, const char *team, const char *channel)
{
    int64_t now = world_game_microseconds(world);
    for (size_t i = 0; i < json_array_size(world->faults); i++) {
        json_t *fault = json_array_get(world->faults, i);
        int64_t left = field_number(fault, "count", -1);
        if (left == 0 || !matches(fault, "method", method) || !matches(fault, "team", team) ||
            !matches(fault, "channel", channel) ||
            now / MICROSECONDS >= field_number(fault, "until", INT64_MAX)) {
            continue;
        }
        int64_t spared = field_number(fault, "skip", 0);
        if (spared > 0) {
            json_object_set_new(fault, "skip", json_integer(spared - 1));
        } else if (chance_strikes(fault) && allowance_is_spent(fault, team, channel, now)) {
            json_object_set_new(fault, "count", json_integer(left > 0 ? left - 1 : left));
            return json_incref(fault);
        }
    }
    return NULL;
}

static void delay(struct world *world, const json_t *fault)
{
    world_sleep(world, (int64_t)(json_number_value(json_object_get(fault, "seconds")) * 1000));
}

bool faults_before(struct world *world, const json_t *fault, struct reply *reply)
{
    if (field_is(fault, "kind", "delay")) {
        delay(world, fault);
    } else if (field_is(fault, "kind", "429")) {
        http_reply_json(reply, 429, json_pack("{sb ss}", "ok", false, "error", "ratelimited"));
        json_object_set_new(reply->headers, "Retry-After",
                            json_sprintf("%" PRId64, field_number(fault, "retry_after", 1)));
    } else if (field_is(fault, "kind", "500")) {
        http_reply(reply, 500, "text/plain", "Internal Server Error");
    } else if (field_is(fault, "kind", "error")) {
        const char *code = field_text_or(fault, "error", "internal_error");
        http_reply_json(reply, 200,
                        json_pack("{sb ss sO*}", "ok", false, "error", code, "response_metadata",
                                  json_object_get(fault, "response_metadata")));
    } else if (field_is(fault, "kind", "drop")) {
        reply->status = 0;
    }
    return text_lists("429,500,error,drop", field_text(fault, "kind"));
}

/* For text that jansson would not write. */
static void replace(struct reply *reply, const char *old, const char *encoded)
{
    const char *found = strstr(reply->body, old);
    if (found) {
        char *new = text_format("%s", encoded);
        MHD_http_unescape(new);
        char *body = text_format("%.*s%s%s", (int)(found - reply->body), reply->body, new,
                                 found + strlen(old));
        free(new);
        free(reply->body);
        reply->body = body;
    }
}

void faults_after(struct world *world, const json_t *fault, struct reply *reply)
{
    if (field_is(fault, "kind", "accept_delay")) {
        delay(world, fault);
    } else if (field_is(fault, "kind", "accept_500")) {
        http_reply(reply, 500, "text/plain", "Internal Server Error");
    } else if (field_is(fault, "kind", "accept_drop")) {
        reply->status = 0;
    } else if (field_is(fault, "kind", "amend")) {
        json_t *answer = json_loads(reply->body, 0, NULL);
        json_object_update(answer, json_object_get(fault, "fields"));
        http_reply_json(reply, reply->status, answer);
    } else if (field_is(fault, "kind", "replace")) {
        replace(reply, field_text(fault, "old"), field_text(fault, "new"));
    } else if (field_is(fault, "kind", "garbage")) {
        http_reply(reply, 200, "text/html", "<html><body>Something went wrong</body></html>");
    } else if (field_is(fault, "kind", "oversized")) {
        int size = (int)field_number(fault, "bytes", OVERSIZED_BYTES);
        free(reply->body);
        reply->body = text_format("{\"ok\":true,\"padding\":\"%*s\"}", size, "");
    }
}
