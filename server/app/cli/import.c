#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/golf/anonymous.h"
#include "core/golf/guest.h"
#include "core/text/markup.h"
#include "server/app/cli/cli.h"
#include "server/base/clock.h"
#include "server/features/import/wording.h"

enum {
    IMPORT_MS = 30 * 60 * 1000
};

static const char *const ANSWERING[IMPORT_QUESTION_COUNT] = {
    [IMPORT_TAB] = "tab",
    [IMPORT_CHANNEL] = "from",
    [IMPORT_GAME] = "game",
    [IMPORT_DATES] = "dates",
};

struct importing {
    const struct order *order;
    const char *path;
    struct score_file_request request;
    json_t *typed;  /* --player: ids by name */
    json_t *chosen; /* the same by the file's own spelling */
    struct score_file file;
    struct buffer zone;
    bool is_new_channel;
    json_t *pages; /* of the preview */
};

static bool take_player(json_t *typed, const char *argument)
{
    const char *sign = strrchr(argument, '=');
    const char *id = sign != NULL ? sign + 1 : "";
    bool is_member = order_is_id(id) && !guest_is(id) && !anonymous_is(id);
    if (sign == NULL || (!is_member && strcmp(id, CHOSEN_GUEST) != 0) ||
        json_object_setn_new(typed, argument, (size_t)(sign - argument), json_string(id)) != 0) {
        return cli_fail(
            false,
            "--player takes a name from the file and a Slack id, such as Ada=U0123ABC, or "
            "Ada=" CHOSEN_GUEST ", not '%s'",
            argument);
    }
    return true;
}

static bool read_arguments(struct importing *importing, struct order *order, int argc, char **argv)
{
    struct option options[IMPORT_QUESTION_COUNT + 5] = {
        [IMPORT_QUESTION_COUNT] = {"team", required_argument, NULL, 't'},
        {"channel", required_argument, NULL, 'c'},
        {"player", required_argument, NULL, 'p'},
        {"yes", no_argument, NULL, 'y'},
    };
    for (int i = 0; i < IMPORT_QUESTION_COUNT; i++) {
        options[i] = (struct option){ANSWERING[i], required_argument, NULL, i};
    }
    for (int option = 0; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option < IMPORT_QUESTION_COUNT) {
            importing->request.answers[option] = optarg;
        } else if (option == 't' || option == 'c') {
            *(option == 't' ? &order->filter.team : &order->filter.channel) = optarg;
        } else if (option == 'y') {
            order->yes = true;
        } else if (option != 'p' || !take_player(importing->typed, optarg)) {
            return false;
        }
    }
    importing->path = argv[optind];
    if (optind + 1 != argc || !order_is_id(order->filter.team) ||
        !order_is_id(order->filter.channel)) {
        return cli_fail(false,
                        "import needs one file, and --team and --channel with Slack's ids, such as "
                        "T0123ABC and C0123ABC");
    }
    return true;
}

static void read_zone(struct db *db, void *context)
{
    struct importing *importing = context;
    struct channel_key key = importing->order->filter;
    key.channel = db_channel_started(db_channel_find(db, key), key);
    struct game game;
    importing->is_new_channel = !game_view(&game, db, key, importing->request.now);
    buffer_add(&importing->zone, importing->is_new_channel ? settings_default().format.timezone
                                                           : game_format(&game)->timezone);
}

static int ask(const struct score_file *file)
{
    cli_fail(0, "%s Run it again with one of these:", file->text);
    for (size_t i = 0; i < file->choice_count; i++) {
        fprintf(stderr, "  --%s '%s'  (%s)\n", ANSWERING[file->question], file->choices[i].value,
                file->choices[i].label);
    }
    return EXIT_FAILURE;
}

/* False, having said why, if the file lacks one of the names. */
static bool find_chosen(struct importing *importing)
{
    const struct score_file *file = &importing->file;
    for (void *each = json_object_iter(importing->typed); each != NULL;
         each = json_object_iter_next(importing->typed, each)) {
        const char *name = json_object_iter_key(each);
        size_t i = 0;
        while (i < file->player_count && strcasecmp(file->players[i].name, name) != 0) {
            i++;
        }
        if (i == file->player_count) {
            return cli_fail(
                false, "--player: the file has no score of '%s'. Leave it out to see the names.",
                name);
        }
        json_object_set(importing->chosen, file->players[i].name, json_object_iter_value(each));
    }
    return true;
}

static void import(struct db *db, void *context)
{
    struct importing *importing = context;
    const struct order *order = importing->order;
    struct game game;
    if (!game_open_or_start(&game, db, order->filter, config_now(order->config))) {
        return;
    }
    recount_post(&game, recount_run(&game)); /* what was waiting is not this file's doing */
    const struct name_match *matches =
        matching_find(&game, &importing->file, importing->chosen, NULL);
    struct import_effect effect = storing_add(&game, &importing->file, matches);
    struct message message = {0};
    wording_add_findings(&message, &effect, true);
    json_decref(importing->pages);
    importing->pages = message_finish_pages(&message);
    wording_add_changes(&message, &effect);
    json_array_append_new(importing->pages, message_finish(&message));
    if (order->yes) {
        storing_tell(&game, &effect, NULL);
        game_save(&game);
    } else {
        db_roll_back(db);
    }
}

static void print_pages(const json_t *pages)
{
    for (size_t i = 0; i < json_array_size(pages); i++) {
        const char *text = json_text_at(json_array_get(pages, i), "text");
        for (size_t at = 0, length = strlen(text); at < length;) {
            putchar(markup_take_byte(text, length, &at));
        }
        putchar('\n');
    }
}

static int run(struct order *order)
{
    struct importing *importing = order->context;
    importing->order = order;
    importing->request.now = config_now(order->config);
    importing->request.deadline_ms = clock_steady_ms() + IMPORT_MS;
    if (db_snapshot(order->pool, importing->request.deadline_ms, read_zone, importing) != DB_OK) {
        return cli_fail(EXIT_FAILURE, "nothing was imported");
    }
    importing->request.zone = buffer_text(&importing->zone);
    score_file_read_path(&importing->file, importing->path, &importing->request);
    if (importing->file.outcome == SCORE_FILE_ASKS) {
        return ask(&importing->file);
    }
    if (importing->file.outcome == SCORE_FILE_REFUSED) {
        return cli_fail(EXIT_FAILURE, "%s: %s", importing->path, importing->file.text);
    }
    if (!find_chosen(importing)) {
        return EXIT_FAILURE;
    }
    enum db_status status =
        db_transact(order->pool, clock_steady_ms() + IMPORT_MS, import, importing);
    if (status != DB_OK && status != DB_ROLLED_BACK) {
        return cli_fail(EXIT_FAILURE,
                        "the import did not end: running it again counts nothing twice");
    }
    print_pages(importing->pages);
    if (importing->is_new_channel) {
        printf("%s of %s had no game, so it starts one with the default settings.\n",
               order->filter.channel, order->filter.team);
    }
    puts(order->yes ? "That is done."
                    : "Nothing was stored: add --yes to go ahead, and --player NAME=ID to change a "
                      "match.");
    return EXIT_SUCCESS;
}

int cli_import(int argc, char **argv)
{
    struct importing importing = {.typed = json_object(), .chosen = json_object()};
    struct order order = {.context = &importing};
    int status = read_arguments(&importing, &order, argc, argv)
                     ? order_run(&order, CONFIG_DATABASE, run)
                     : EXIT_USAGE;
    score_file_release(&importing.file);
    buffer_release(&importing.zone);
    json_decref(importing.typed);
    json_decref(importing.chosen);
    json_decref(importing.pages);
    return status;
}
