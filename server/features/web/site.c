/* Requests under SITE_PATH: the key, the query, and the headers of every answer. */
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/features/web/visit.h"
#include "server/inbound/arrival.h"

enum {
    PAGE_MS = 10000, /* from the request's arrival, so its wait counts */
    ARGUMENT_BYTES_MAX = 40,
    PART_DIGITS_MAX = 4,
};

static const unsigned char STYLE[] = {
#include "server/features/web/style.css.inc"
    0};
static const unsigned char WALL_SCRIPT[] = {
#include "server/features/web/wall.js.inc"
    0};

static void answer(struct request *request, unsigned status, const char *type, const char *body)
{
    static const char POLICY[] =
        "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    uint64_t digest[SHA256_DIGEST_LENGTH / sizeof(uint64_t)];
    SHA256((const unsigned char *)body, strlen(body), (unsigned char *)digest);
    char tag[sizeof "\"0123456789abcdef\""];
    snprintf(tag, sizeof tag, "\"%016llx\"", (unsigned long long)digest[0]);
    const char *known = request_header(request, MHD_HTTP_HEADER_IF_NONE_MATCH);
    bool unchanged = status == MHD_HTTP_OK && known != NULL && strstr(known, tag) != NULL;
    /* clang-format off */
    const char *const headers[] = {
        "Content-Type", type,
        "Content-Security-Policy", POLICY,
        "Cache-Control", "private, no-cache", /* so that a revoked link stops at once */
        "ETag", tag,
        "Referrer-Policy", "no-referrer",
        "X-Robots-Tag", "noindex, nofollow",
        "X-Content-Type-Options", "nosniff",
        "Connection", "close", /* idle readers must not crowd out Slack's connections */
        NULL,
    };
    /* clang-format on */
    request_answer(request, unchanged ? MHD_HTTP_NOT_MODIFIED : status, headers, body);
}

static void refuse(struct request *request, unsigned status, const char *title, const char *text)
{
    struct html html = {0};
    html_add(&html,
             "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<link rel=\"icon\" href=\"data:,\">\n<title>%s</title>\n"
             "<main><h1>%s</h1><p>%s</p></main>\n</html>\n",
             title, title, text);
    answer(request, status, HTML_TYPE, buffer_text(&html.source));
    buffer_release(&html.source);
}

static void refuse_unknown(struct request *request)
{
    refuse(request, MHD_HTTP_NOT_FOUND, "There is no such page",
           "The link may have been replaced or turned off. Type /wordle link in your channel for "
           "the current one.");
}

/* NULL if it has other characters than these, or too many. */
static const char *read_query(const struct request *request, const char *name, const char *allowed,
                              size_t most)
{
    const char *value = request_query(request, name);
    value = value != NULL ? value : "";
    return value[strspn(value, allowed)] == '\0' && strlen(value) <= most ? value : NULL;
}

struct serving {
    struct request *request;
    struct visit visit;
    const char *type; /* NULL if there is no such page */
};

static void write_page(struct db *db, void *context)
{
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyz0123456789- ";
    struct serving *serving = context;
    struct visit *visit = &serving->visit;
    const struct inbound *inbound = request_context(serving->request);
    const char *path = request_path_rest(serving->request);
    const char *part = read_query(serving->request, "part", "0123456789", PART_DIGITS_MAX);
    bool at_top = path[LINK_KEY_DIGITS] == '\0';
    struct game game;
    *visit = (struct visit){
        .game = &game,
        .link = db_link_find(db, db_printf(db, "%.*s", LINK_KEY_DIGITS, path)),
        .in_sandbox = inbound->config->clock_file != NULL,
        .page = path + LINK_KEY_DIGITS + !at_top,
        .base = at_top ? db_printf(db, "%s/", path) : "",
        .of = read_query(serving->request, "of", PLAIN, ARGUMENT_BYTES_MAX),
        .player = read_query(serving->request, "player", PLAIN, ARGUMENT_BYTES_MAX),
        .part = part == NULL      ? 0
                : part[0] == '\0' ? 1
                                  : (int)strtol(part, NULL, 10),
    };
    if (visit->link.key != NULL && visit->of != NULL && visit->player != NULL && visit->part > 0 &&
        game_view(&game, db, visit->link.channel, config_now(inbound->config))) {
        serving->type = pages_write(visit);
    }
    visit->game = NULL;
}

static void serve(struct request *request)
{
    const struct inbound *inbound = request_context(request);
    struct serving serving = {.request = request};
    if (db_snapshot(inbound->pool, request_deadline(request, PAGE_MS), write_page, &serving) !=
        DB_OK) {
        refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE, "The scores cannot be read just now",
               "Nothing is lost. Please try again in a minute.");
    } else if (serving.type == NULL) {
        refuse_unknown(request);
    } else {
        answer(request, MHD_HTTP_OK, serving.type, buffer_text(&serving.visit.html.source));
    }
    buffer_release(&serving.visit.html.source);
}

void site_handle(struct request *request)
{
    const struct inbound *inbound = request_context(request);
    const char *path = request_path_rest(request);
    size_t digits = strspn(path, "0123456789abcdef");
    if (strcmp(path, "style.css") == 0) {
        answer(request, MHD_HTTP_OK, "text/css; charset=utf-8", (const char *)STYLE);
    } else if (strcmp(path, "wall.js") == 0) {
        answer(request, MHD_HTTP_OK, "text/javascript; charset=utf-8", (const char *)WALL_SCRIPT);
    } else if (digits == LINK_KEY_DIGITS && (path[digits] == '\0' || path[digits] == '/')) {
        request_hand_over(request, inbound->page_workers, serve);
    } else {
        refuse_unknown(request);
    }
}
