#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/app/cli/cli.h"
#include "server/app/features.h"
#include "server/base/json.h"
#include "server/base/version.h"

struct subcommand {
    const char *name;
    const char *arguments;
    const char *summary;
    int (*run)(int argc, char **argv);
};

static const struct subcommand SUBCOMMANDS[] = {
    {"serve", "", "Apply pending migrations, then serve Slack until SIGTERM.", cli_serve},
    {"manifest", " --socket | --url URL",
     "Print the Slack app manifest, and a link that creates the app.", cli_manifest},
    {"doctor", " [--token app|bot]", "Check the whole set-up, or one token.", cli_doctor},
    {"selftest", " --channel C [--user U] [--team T]",
     "Post one of each kind of message there, and report what Slack says.", cli_selftest},
    {"status", " [--team T] [--channel C]",
     "Show what each channel is owed, and why one is silent.", cli_status},
    {"migrate", "", "Apply pending migrations and exit.", cli_migrate},
    {"backup", "", "Dump the database into WORDLE_GOLF_BACKUPS, or else here.", cli_backup},
    {"restore-backup", " FILE", "Replace the data with a backup's, after taking another.",
     cli_restore_backup},
    {"export", " [--team T] [--channel C] [--csv|--side-csv]",
     "Print the data as JSON, or the scores as CSV.", cli_export},
    {"restore", " FILE", "Read an export back, from standard input if FILE is -.", cli_restore},
    {"import",
     " --team T --channel C [--player NAME=ID]... [--game G] [--dates dmy|mdy|ymd]\n"
     "                     [--tab NAME] [--from CHANNEL] [--yes] FILE",
     "Store the scores of a spreadsheet or a chat's export, or without --yes preview them.",
     cli_import},
    {"forget", " --team T --user U [--yes]",
     "Erase a person as /wordle forget-me does, or without --yes say what would go.", cli_forget},
    {"erase-workspace", " --team T [--yes]",
     "Remove a workspace's data and token, or without --yes say what would go.",
     cli_erase_workspace},
    {"reseal", "", "Move every stored token to the current WORDLE_GOLF_TOKEN_KEY.", cli_reseal},
    {"caddie", " [--hard] [--json] [--answer W|--opener W] [--answers F] [--guesses F] [WORD...]",
     "Say what each guess of a game cost, or what an opener averages with best play.", cli_caddie},
};
enum {
    SUBCOMMAND_COUNT = sizeof SUBCOMMANDS / sizeof *SUBCOMMANDS
};

static void print_subcommand(FILE *out, const struct subcommand *subcommand)
{
    fprintf(out, "  wordle-golf %s%s\n      %s\n", subcommand->name, subcommand->arguments,
            subcommand->summary);
}

static void print_help(FILE *out)
{
    fputs("Wordle Golf: a Slack bot that runs golf rounds from daily Wordle shares.\n\nUsage:\n",
          out);
    for (size_t i = 0; i < SUBCOMMAND_COUNT; i++) {
        print_subcommand(out, &SUBCOMMANDS[i]);
    }
    fputs("  wordle-golf --help | --version\n\n"
          "Settings come from the environment. `serve` needs DATABASE_URL, CRON_SECRET,\n"
          "SLACK_APP_TOKEN or SLACK_SIGNING_SECRET and, for one workspace, SLACK_BOT_TOKEN;\n"
          "docs/configuration.md lists the rest.\n",
          out);
}

static bool asks_for_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0 ||
           strcmp(argument, "help") == 0;
}

static int run_subcommand(const struct subcommand *subcommand, int argc, char **argv)
{
    if (argc > 1 && asks_for_help(argv[1])) {
        puts("Usage:");
        print_subcommand(stdout, subcommand);
        return EXIT_SUCCESS;
    }
    json_setup();
    features_hand_down();
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) {
        return cli_fail(EXIT_FAILURE, "cannot start libcurl");
    }
    int status = subcommand->run(argc, argv);
    curl_global_cleanup();
    return status;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    if (asks_for_help(argv[1])) {
        print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("wordle-golf %s\n", BUILD_VERSION);
        return EXIT_SUCCESS;
    }
    for (size_t i = 0; i < SUBCOMMAND_COUNT; i++) {
        if (strcmp(argv[1], SUBCOMMANDS[i].name) == 0) {
            return run_subcommand(&SUBCOMMANDS[i], argc - 1, argv + 1);
        }
    }
    return cli_fail(EXIT_USAGE, "there is no subcommand '%s': see wordle-golf --help", argv[1]);
}
