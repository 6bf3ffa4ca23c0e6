/* Shows in a real workspace what no stand-in can: that Slack takes and draws our messages. */
#include <stdio.h>
#include <stdlib.h>

#include "server/app/cli/cli.h"
#include "server/app/cli/selftest/probe.h"
#include "server/base/clock.h"
#include "server/base/version.h"
#include "server/slack/tokens.h"

enum {
    DATABASE_MS = 10000
};

static const char WHAT_TO_LOOK_AT[] =
    "\nNow look at the channel, on a computer and on a phone:\n"
    "  - The standings are a table, with one score struck in each row, and end in their thread.\n"
    "  - The names *not bold*, R&D <!here> and @channel read just so, and notify nobody.\n"
    "  - The room's name starts with a pizza, and its rows are coloured squares.\n"
    "  - No text is folded behind \"Show more\".\n"
    "  - The first message has a reaction, and the scorecard is a picture.\n"
    "With the bot serving, also try `/wordle setup`, `/wordle play` and a guess in its window, "
    "and\n"
    "the buttons on the app's Home tab.\n";

struct token_search {
    const struct order *order;
    struct buffer *token;
};

static void read_token(struct db *db, void *context)
{
    const struct token_search *search = context;
    const struct config *config = search->order->config;
    const char *team = search->order->filter.team;
    buffer_clear(search->token);
    tokens_read(config, tokens_request(config, db, team), team, search->token);
}

static bool find_token(const struct order *order, struct buffer *token)
{
    if (order->filter.team == NULL) {
        buffer_add(token, order->config->bot_token);
        return true;
    }
    struct token_search search = {order, token};
    return db_transact(order->pool, clock_steady_ms() + DATABASE_MS, read_token, &search) ==
               DB_OK &&
           token->length > 0;
}

static int run(struct order *order)
{
    struct probe probe = {.channel = order->filter.channel};
    if (!find_token(order, &probe.token)) {
        buffer_release(&probe.token);
        return cli_fail(EXIT_FAILURE,
                        "no token of workspace %s can be read: `wordle-golf doctor` says why",
                        order->filter.team);
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("wordle-golf %s\n", BUILD_VERSION);
    probe.client = slack_client_start(order->config);
    if (selftest_check_everything(&probe, order->user)) {
        fputs(WHAT_TO_LOOK_AT, stdout);
        printf("\nFailures: %d, warnings: %d. Report any, or anything that looks wrong, with this "
               "output\n"
               "and a screenshot. The output holds no secret.\n",
               probe.failures, probe.warnings);
    }
    slack_client_stop(probe.client);
    slack_call_release(&probe.call);
    buffer_release(&probe.token);
    return probe.failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* For one workspace, the settings that only serving needs may be missing. */
static int run_without_database(struct order order)
{
    struct config config;
    struct buffer problems = {0};
    config_load(&config, CONFIG_SERVER, &problems);
    order.config = &config;
    int status = EXIT_FAILURE;
    if (config.bot_token == NULL && config.many_workspaces) {
        status = cli_fail(EXIT_USAGE, "with many workspaces, selftest needs --team");
    } else if (config.bot_token == NULL || config.api_url == NULL) {
        cli_fail(0, "selftest needs SLACK_BOT_TOKEN, and a sound SLACK_API_URL if that is set");
    } else {
        status = run(&order);
    }
    buffer_release(&problems);
    config_release(&config);
    return status;
}

int cli_selftest(int argc, char **argv)
{
    struct order order;
    if (!order_read(&order, "tcu", argc, argv)) {
        return EXIT_USAGE;
    }
    if (!order_is_id(order.filter.channel)) {
        return cli_fail(EXIT_USAGE, "selftest needs --channel and an id such as C0123ABC, which is "
                                    "at the foot of the channel's details");
    }
    if (order.user != NULL && !order_is_id(order.user)) {
        return cli_fail(EXIT_USAGE,
                        "--user takes an id such as U0123ABC: \"Copy member ID\" in your profile");
    }
    return order.filter.team != NULL ? order_run(&order, CONFIG_SERVER, run)
                                     : run_without_database(order);
}
