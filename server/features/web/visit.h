/* One request for one of a channel's pages, which all lie side by side under its key. */
#pragma once

#include "core/base/board.h"
#include "db/golf/links.h"
#include "server/game/game.h"
#include "server/http/html.h"
#include "server/http/request.h"

#define SITE_PATH "/club/"

struct visit {
    const struct game *game; /* in a read-only transaction */
    struct web_link link;
    bool in_sandbox;
    const char *page; /* its name */
    const char *base; /* what a link to another page starts with */

    /* From the query: "", or no more than lower-case letters, digits, hyphens and spaces. */
    const char *of;     /* a board's argument */
    const char *player; /* a token */
    int part;           /* of a long list, from 1 */

    const char *title; /* the page sets it */
    struct html html;  /* what it writes; other formats use its source */
};

void site_handle(struct request *request);

/* Writes the whole document, and returns its media type; or NULL if there is no such page. */
const char *pages_write(struct visit *visit);

/* These write what is particular to a page. False if the query names nothing. */
bool player_page_write(struct visit *visit);
bool wall_write(struct visit *visit);
bool data_write_standings(struct visit *visit);
bool data_write_scores(struct visit *visit);

/* The chart of the Cup that ends on that day, if it has had two rounds. */
void race_chart_write(struct visit *visit, int last_day);

/* What a feature offers under that name. False if it has no such board for this channel. */
bool visit_describe(const struct visit *visit, struct board *board, const char *name,
                    const char *argument);

/* Neither gives away a Slack id. The token stands for the player in addresses. */
const char *visit_name_of(const struct visit *visit, struct board_player player);
const char *visit_token_of(const struct visit *visit, const char *user);

/* Whom the query names; `user` is NULL if it is none of the channel's players. */
struct board_player visit_find_player(const struct visit *visit);

/* The address of the page that shows what a command such as "round 12" does. */
const char *visit_address_of(const struct visit *visit, const char *command);
