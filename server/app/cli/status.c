/* What the bot knows and owes, channel by channel. It reads the database, and never asks Slack. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "db/outbox/status.h"
#include "db/workspaces/overview.h"
#include "db/workspaces/sockets.h"
#include "server/app/cli/cli.h"
#include "server/app/socket/census.h"
#include "server/archive/scan.h"
#include "server/base/clock.h"
#include "server/inbound/presence.h"

enum {
    STATUS_MS = 60 * 60 * 1000
};

static void begin_line(const char *label)
{
    printf("  %-10s ", label);
}

static const char *time_text(struct db *db, struct wall_time time)
{
    struct calendar_date date = calendar_date(time.day);
    return db_printf(db, "%.3s %d-%02d-%02d %02d:%02d", calendar_weekday_name(time.day), date.year,
                     date.month, date.day, time.minute / 60, time.minute % 60);
}

/* On the channel's clock. */
static const char *instant_text(const struct game *game, int64_t instant)
{
    return time_text(game->db, db_wall_time(game->db, instant, game_format(game)->timezone));
}

static void print_presence(const struct game *game)
{
    const struct channel *channel = &game->channel;
    int64_t uninstalled_at = db_workspace_uninstalled_at(game->db, channel->key.team);
    begin_line("bot");
    if (uninstalled_at != 0) {
        printf("the workspace removed the app on %s\n", instant_text(game, uninstalled_at));
    } else if (channel->absence == ABSENCE_TOKEN) {
        puts("Slack refuses its token: renew it, or have the app added again");
    } else if (channel->absence == ABSENCE_REMOVED) {
        printf("not in the channel, or that is archived, as of %s: invite it again\n",
               instant_text(game, channel->presence_at));
    } else {
        puts(presence_is_evident(game) ? "in the channel" : "never seen in the channel: invite it");
    }
}

static void print_settings(const struct game *game)
{
    const struct timeline *timeline = &game->timeline;
    struct settings in_force = {*game_format(game), game->channel.options};
    struct settings chosen = {timeline->formats[timeline->format_count - 1], in_force.options};
    begin_line("settings");
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        printf("%s%s %s", setting > 0 ? ", " : "", setting_name(setting),
               settings_text(&in_force, setting).text);
        if (!settings_agree(&in_force, &chosen, setting)) {
            printf(" (%s from the next round)", settings_text(&chosen, setting).text);
        }
    }
    putchar('\n');
}

static void print_rounds(const struct game *game)
{
    const struct timeline *timeline = &game->timeline;
    if (timeline->round_count == 0) {
        begin_line("round");
        printf("%d begins with the next share\n", timeline->announced_rounds + 1);
    }
    for (size_t i = 0; i < timeline->round_count; i++) {
        const struct round *round = &timeline->rounds[i];
        begin_line("round");
        printf("%d, %s; holes closed: %d, last played: Wordle %d\n", round->number,
               timeline_is_finished(timeline, round, game->now) ? "finished" : "open",
               timeline_closed_holes(timeline, round, game->now), round_last_hole(round));
    }
}

static const char *post_due(const struct game *game)
{
    struct agenda agenda = game_agenda(game);
    if (agenda_result_due(&agenda)) {
        return "the result";
    }
    return agenda_standings_due(&agenda) != STANDINGS_NOT_DUE ? "standings" : NULL;
}

/* Asks the rules about each coming morning, as a tick will. */
static void print_coming_post(const struct game *game)
{
    struct agenda agenda = game_agenda(game);
    int days =
        game->timeline.round_count > 0 && agenda_is_watched(&agenda) ? AGENDA_WATCHED_DAYS : 0;
    for (int day = game_today(game); day < game_today(game) + days; day++) {
        int64_t morning = game_instant(game, day, agenda.morning);
        struct game then;
        if (morning > game->now.instant && game_view(&then, game->db, game->channel.key, morning) &&
            post_due(&then) != NULL) {
            printf("%s, on %s\n", post_due(&then),
                   time_text(game->db, (struct wall_time){day, agenda.morning}));
            return;
        }
    }
    puts("none until someone shares");
}

static void print_next_post(const struct game *game)
{
    const struct channel *channel = &game->channel;
    const char *due = post_due(game);
    begin_line("next post");
    if (channel->absence != ABSENCE_NONE) {
        puts("none until the bot is back");
    } else if (due == NULL) {
        print_coming_post(game);
    } else {
        printf("%s, due now and waiting for %s\n", due,
               channel->waiting_since != 0 && channel->checking ? "the nightly check" : "a tick");
    }
}

static void print_waiting(const struct game *game)
{
    struct db_rows *lanes = db_channel_lanes(game->db, game->channel.key);
    int64_t held = db_channel_held_posts(game->db, game->channel.key);
    while (db_next(lanes)) {
        begin_line("waiting");
        printf("%s: %d queued, %d failed tries%s, ", db_get_text(lanes, 0), db_get_int(lanes, 1),
               db_get_int(lanes, 2), db_get_bool(lanes, 3) ? ", may have reached Slack" : "");
        if (db_is_null(lanes, 4)) {
            puts("under way");
        } else {
            printf("next try in %d s\n", db_get_int(lanes, 4));
        }
    }
    if (held > 0) {
        begin_line("waiting");
        printf("posts kept until they can be delivered: %" PRId64 "\n", held);
    } else if (db_count(lanes) == 0) {
        begin_line("waiting");
        puts("nothing");
    }
}

static void print_last_error(const struct game *game)
{
    struct delivery_error last;
    begin_line("last error");
    if (db_delivery_error_read(game->db, game->channel.key, &last)) {
        printf("%s from %s, in a %s job on %s\n", last.error, last.method, last.kind,
               instant_text(game, last.at));
    } else {
        puts("none");
    }
}

static void print_service(struct db *db, int64_t now)
{
    struct service_status service = db_status_read(db);
    if (service.last_tick_at == 0) {
        fputs("There has been no tick, so no standings or results are posted.", stdout);
    } else {
        int64_t age = now > service.last_tick_at ? now - service.last_tick_at : 0;
        printf("The last tick was %" PRId64 " min ago.", age / INSTANT_MINUTE);
    }
    printf(" Jobs waiting in all: %" PRId64 ".\n", service.pending);
    if (db_socket_strangers(db) > 0) {
        puts("Warning: " CENSUS_WARNING ".\n" CENSUS_REMEDY);
    }
}

struct survey {
    const struct order *order;
    bool found;
};

static void print_status(struct db *db, void *context)
{
    struct survey *survey = context;
    int64_t now = config_now(survey->order->config);
    survey->found = order_finds_data(db, survey->order);
    if (!survey->found) {
        return;
    }
    print_service(db, now);
    struct scan scan = {.db = db, .part = PART_CHANNEL, .filter = survey->order->filter};
    while (scan_next(&scan)) {
        struct game game;
        if (game_view(&game, scan.stage, scan.key, now)) {
            printf("\n%s %s, where it is %s\n", scan.key.team, scan.key.channel,
                   instant_text(&game, now));
            print_presence(&game);
            print_settings(&game);
            print_rounds(&game);
            print_next_post(&game);
            print_waiting(&game);
            print_last_error(&game);
        }
    }
}

static int run(struct order *order)
{
    struct survey survey = {.order = order};
    if (db_snapshot(order->pool, clock_steady_ms() + STATUS_MS, print_status, &survey) != DB_OK) {
        return cli_fail(EXIT_FAILURE, "the status is incomplete");
    }
    return survey.found ? EXIT_SUCCESS
                        : cli_fail(EXIT_FAILURE, "a channel is known from the first invitation or "
                                                 "share that reaches the server");
}

int cli_status(int argc, char **argv)
{
    struct order order;
    return order_read(&order, "tc", argc, argv) ? order_run(&order, CONFIG_DATABASE, run)
                                                : EXIT_USAGE;
}
