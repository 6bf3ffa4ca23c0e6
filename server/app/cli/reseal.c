#include <stdio.h>
#include <stdlib.h>

#include "db/workspaces/installations.h"
#include "server/app/cli/cli.h"
#include "server/base/clock.h"
#include "server/slack/tokens.h"

enum {
    RESEAL_MS = 5 * 60 * 1000
};

struct resealing {
    const struct config *config;
    size_t counts[TOKEN_KEY_UNKNOWN + 1];
    struct buffer locked; /* the teams whose token neither key opens */
};

/* Servers read tokens without locking them, so one transaction delays only installations. */
static void reseal_all(struct db *db, void *context)
{
    struct resealing *resealing = context;
    buffer_release(&resealing->locked);
    *resealing = (struct resealing){.config = resealing->config};
    for (struct db_rows *rows = db_installations_list(db); db_next(rows);) {
        const char *team = db_get_text(rows, 0);
        const char *old = db_get_text(rows, 1);
        struct buffer token = {0};
        struct buffer sealed = {0};
        enum token_key key = tokens_open(resealing->config, team, old, &token);
        resealing->counts[key]++;
        if (key == TOKEN_KEY_UNKNOWN) {
            buffer_printf(&resealing->locked, " %s", team);
        } else if (key == TOKEN_KEY_PREVIOUS) {
            if (seal_close(&resealing->config->token_key, team, buffer_text(&token), &sealed)) {
                db_installation_reseal(db, team, old, buffer_text(&sealed));
            } else {
                db_roll_back(db);
            }
        }
        buffer_release(&sealed);
        buffer_release(&token);
    }
}

static int run(struct order *order)
{
    if (order->config->token_key_text == NULL) {
        return cli_fail(EXIT_FAILURE, "reseal needs WORDLE_GOLF_TOKEN_KEY, and the old key in "
                                      "WORDLE_GOLF_TOKEN_KEY_PREVIOUS");
    }
    struct resealing resealing = {.config = order->config};
    int status = EXIT_SUCCESS;
    if (db_transact(order->pool, clock_steady_ms() + RESEAL_MS, reseal_all, &resealing) != DB_OK) {
        status = cli_fail(EXIT_FAILURE, "the tokens could not be resealed: run it again");
    } else {
        printf("Tokens resealed: %zu. Under the current key already: %zu.\n",
               resealing.counts[TOKEN_KEY_PREVIOUS], resealing.counts[TOKEN_KEY_CURRENT]);
        if (resealing.locked.length > 0) {
            status = cli_fail(EXIT_FAILURE,
                              "neither WORDLE_GOLF_TOKEN_KEY nor WORDLE_GOLF_TOKEN_KEY_PREVIOUS "
                              "opens these workspaces' tokens, which are left as they were:%s",
                              buffer_text(&resealing.locked));
        }
    }
    buffer_release(&resealing.locked);
    return status;
}

int cli_reseal(int argc, char **argv)
{
    struct order order;
    return order_read(&order, "", argc, argv) ? order_run(&order, CONFIG_KEYS, run) : EXIT_USAGE;
}
