/*
 * wordle-golf-scorecard: a round, a Cup or a year as JSON on stdin (see the headers), its picture
 * as a PNG on stdout. A program of its own, so that the server never carries the memory of cairo,
 * pango and the fonts.
 */
#include "server/scorecard/race.h"
#include "server/scorecard/scorecard.h"
#include "server/scorecard/year.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    INPUT_LIMIT = 256 * 1024,
    EXIT_BAD_INPUT = 2,
};

static const char usage[] =
    "Usage: wordle-golf-scorecard < round.json > scorecard.png\n"
    "\n"
    "Draws a round of 1 to 18 holes, with its first 20 players and any tied with them.\n"
    "The input looks like this:\n"
    "\n"
    "  {\"round\": 3, \"puzzles\": [2015, 2016, 2018], \"more\": 0, \"players\": [\n"
    "    {\"rank\": 1, \"name\": \"Ada\", \"scores\": [4, 7, 3],\n"
    "     \"missed\": [false, true, false], \"total\": 14}]}\n"
    "\n"
    "Or draws the race for a Cup, with its first 8 players' places after each round:\n"
    "\n"
    "  {\"cup\": \"March 2026 Cup\", \"more\": 0, \"players\": [\n"
    "    {\"name\": \"Ada\", \"average\": 850, \"places\": [0, 2, 1]}]}\n"
    "\n"
    "Or draws a year in review, with an average in hundredths for each of its 12 months:\n"
    "\n"
    "  {\"year\": \"2026 in review\", \"of\": \"Ada\", \"months\": [0, 412, ...],\n"
    "   \"rows\": [{\"label\": \"Won\", \"text\": \"12 rounds\"}]}\n"
    "\n"
    "With --missing-scripts it lists the common scripts that no installed font can draw.\n"
    "Exits with 2 if the input is wrong, and 1 on any other failure.\n";

#ifdef __SANITIZE_ADDRESS__
/* fontconfig loses a few hundred bytes while it reads its configuration. Other leaks still fail. */
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig.so\n";
}

const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
#endif

static int fail(int status, const char *what, const char *why)
{
    fprintf(stderr, "wordle-golf-scorecard: %s: %s\n", what, why);
    return status;
}

static int draw_from_stdin(void)
{
    static char input[INPUT_LIMIT + 1];
    size_t length = fread(input, 1, sizeof input, stdin);
    if (ferror(stdin)) {
        return fail(EXIT_FAILURE, "cannot read the input", g_strerror(errno));
    }
    if (length > INPUT_LIMIT) {
        return fail(EXIT_BAD_INPUT, "bad input", "it is larger than 256 KiB");
    }
    static struct scorecard card;
    static struct race race;
    static struct year_picture year;
    g_autoptr(GError) error = NULL;
    json_t *root = input_parse(input, length, &error);
    bool is_race = json_object_get(root, "cup") != NULL;
    bool is_year = json_object_get(root, "year") != NULL;
    bool valid = root != NULL && (is_race   ? race_read(root, &race, &error)
                                  : is_year ? year_picture_read(root, &year, &error)
                                            : scorecard_read(root, &card, &error));
    json_decref(root);
    if (!valid) {
        return fail(EXIT_BAD_INPUT, "bad input", error->message);
    }
    cairo_status_t status = is_race   ? race_write(&race, stdout)
                            : is_year ? year_picture_write(&year, stdout)
                                      : scorecard_write(&card, stdout);
    if (status != CAIRO_STATUS_SUCCESS) {
        return fail(EXIT_FAILURE, "cannot write the picture", cairo_status_to_string(status));
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    if (argc == 1) {
        return draw_from_stdin();
    }
    if (argc == 2 && strcmp(argv[1], "--missing-scripts") == 0) {
        return canvas_list_missing_scripts(stdout)
                   ? EXIT_SUCCESS
                   : fail(EXIT_FAILURE, "cannot draw", "no font is installed");
    }
    bool asked = argc == 2 && strcmp(argv[1], "--help") == 0;
    fputs(usage, asked ? stdout : stderr);
    return asked ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
