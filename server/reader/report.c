#include "server/reader/report.h"

#include "core/text/utf8.h"

enum {
    QUOTED_LETTERS_MAX = 40,
    NAMES_SHOWN = 8,
};

#define READABLE                                                                                   \
    "A CSV, TSV, XLSX or JSON table can be read, and so can a WhatsApp or Slack export."

/* `$` stands for the subject in quotation marks, `%` for it bare, and `@` for the line. */
static const char *const REFUSALS[] = {
    [TROUBLE_EMPTY] = "That file is empty.",
    [TROUBLE_NO_RECORDS] = "That JSON has no array of objects. It needs an object for each score, "
                           "with a name, a puzzle number or date, and a score.",
    [TROUBLE_NO_SHARES] = "That chat has no shares of Wordle or of any side game.",
    [TROUBLE_NO_SCORES] = "No scores were found in that file. A table needs players, days (puzzle "
                          "numbers or dates) and scores such as 4, 4/6 or X. Headings such as "
                          "Player, Date and Score help.",
    [TROUBLE_NO_DAYS] = "That table does not say which day each score is for. Give it a column "
                        "headed Puzzle, with Wordle's own numbers, or Date, with dates such as "
                        "2025-01-07.",
    [TROUBLE_NO_PLAYERS] = "That table does not say whose each score is. Give it a column of names "
                           "headed Player, or head each column of scores with a name.",
    [TROUBLE_NO_YEAR] = "The dates in that table have no year. Write them in full, such as "
                        "2025-01-07, or send the spreadsheet itself as XLSX.",
    [TROUBLE_NOT_GUESSES] = "The column $ does not seem to hold numbers of guesses. A Wordle score "
                            "is 1 to 6 or X, in a column headed Score. For other games, add a "
                            "column headed Game.",
    [TROUBLE_AGAINST_PAR] = "Those scores seem to be counted against par, such as -1 or +2. Write "
                            "each as the number of guesses, 1 to 6 or X.",
    [TROUBLE_WHICH_SCORE] = "More than one column could hold the scores. Head the right one "
                            "Guesses, and no other.",
    [TROUBLE_POINTS] =
        "That table is headed as points. Write each score as the number of guesses, 1 to 6 or X.",
    [TROUBLE_SPLIT_NUMBER] = "The commas in the puzzle numbers under $ split them over two "
                             "columns. Write 1298 for 1,298.",
    [TROUBLE_SIDE_BY_SIDE] = "That sheet has tables side by side, each with its own column $. Put "
                             "them one below another.",
    [TROUBLE_ALL_SKIPPED] = "Nothing in that file can be imported.",
    [TROUBLE_NO_SUCH_PART] = "That file has no tab or channel called $.",
    [TROUBLE_FORMAT] = "That is not a kind of file that scores can be read from. " READABLE,
    [TROUBLE_PICTURE] = "Scores cannot be read from a picture or a PDF. " READABLE,
    [TROUBLE_OLD_WORKBOOK] = "That is an old Excel file (XLS), or one with a password. Save it as "
                             "XLSX or CSV, without a password.",
    [TROUBLE_ARCHIVE] = "That is not an Excel workbook, and holds no chat export or CSV. If it is "
                        "a Numbers or OpenDocument spreadsheet, save it as XLSX or CSV.",
    [TROUBLE_DAMAGED] = "That file is damaged (%). Save or export it again.",
    [TROUBLE_LOCKED] = "That zip has a password. Send it without one.",
    [TROUBLE_JSON] = "That JSON has a mistake on @ (%).",
    [TROUBLE_OPEN_QUOTE] = "A quotation mark in the row on @ is never closed, so the rest of the "
                           "file cannot be read. Close it or remove it.",
    [TROUBLE_NOT_A_FILE] = "That is neither a file nor a folder. Save it as a file first.",
    [TROUBLE_MANY_CELLS] = "That table is too big to read: the limits are 40 million cells, 16,384 "
                           "columns, and 1,000 tabs or JSON keys.",
    [TROUBLE_MANY_PLAYERS] = "That file has over 20,000 players, which is the limit.",
    [TROUBLE_MANY_SCORES] = "That file has over a million scores, which is the limit. Split it "
                            "into smaller files.",
    [TROUBLE_UNPACKS_LARGE] = "That file has over 200 MB to read once it is unpacked, which is the "
                              "limit. Split it, or export a shorter period.",
    [TROUBLE_LARGE] = "That file is over 1 GB, which is the limit.",
    [TROUBLE_UNKNOWN_GAME] = "There is no game called $. Name Wordle or one of the side games.",
    [TROUBLE_UNKNOWN_ORDER] = "The order of dates is dmy for day first, mdy for month first or ymd "
                              "for year first, and not $.",
};

static const struct {
    const char *noun;
    const char *why;
} SKIPS[IMPORT_SKIP_COUNT] = {
    [SKIP_NO_PLAYER] = {"score", "with no player's name"},
    [SKIP_LONG_NAME] = {"score", "under a name of over 80 letters"},
    [SKIP_NO_DAY] = {"score", "with no puzzle number or date"},
    [SKIP_BAD_DAY] = {"score", "whose puzzle number or date is not a day of Wordle"},
    [SKIP_FUTURE] = {"score", "for a day that has not come yet"},
    [SKIP_BAD_SCORE] = {"value", "that cannot be a score"},
    [SKIP_NO_SHARE] = {"row", "with no share"},
    [SKIP_UNKNOWN_GAME] = {"score", "of a game that is not kept here, or not named"},
    [SKIP_OTHER_GAME] = {"score", "of a game other than the one chosen"},
    [SKIP_ARCHIVE] = {"share", "from the archive"},
    [SKIP_BAD_GRID] = {"share", "whose squares do not match the score"},
    [SKIP_REMARK] = {"share", "with chat after the score and no squares"},
    [SKIP_REPEAT] = {"repeat", "of a score already read"},
    [SKIP_SECOND] = {"second score", "for one player and day (the first counts)"},
    [SKIP_TABLE] = {"table", "whose layout or game was not clear"},
};

static const char *const UNITS[] = {
    [UNIT_LINE] = "line", [UNIT_ROW] = "row", [UNIT_ITEM] = "item", [UNIT_MESSAGE] = "message"};

static void add_quoted(struct buffer *text, const char *name)
{
    if (name[0] == COLUMN_MARK[0]) {
        buffer_printf(text, "column %s", name + 1);
        return;
    }
    size_t length = strlen(name);
    size_t end = 0;
    for (size_t letters = 0; end < length && letters < QUOTED_LETTERS_MAX; letters++) {
        utf8_take(name, length, &end);
    }
    buffer_printf(text, "“%.*s%s”", (int)end, name, end < length ? "…" : "");
}

static void add_separator(struct buffer *text, size_t index, size_t count)
{
    if (index > 0) {
        buffer_add(text, index + 1 < count ? ", " : " and ");
    }
}

static void add_names(struct buffer *text, const struct name_list *names)
{
    bool more = names->more || names->count > NAMES_SHOWN;
    size_t count = more ? NAMES_SHOWN : names->count;
    for (size_t i = 0; i < count; i++) {
        add_separator(text, i, count + more);
        add_quoted(text, names->list[i]);
    }
    buffer_add(text, more ? " and others" : "");
}

static void add_skipped(struct buffer *text, const struct findings *findings,
                        enum import_skip reason)
{
    const struct skipped *skipped = &findings->skipped[reason];
    const struct file_place *places = skipped->places;
    bool more = skipped->place_count > SKIP_PLACES_MAX;
    size_t count = skipped->place_count - more;
    buffer_printf(text, "Skipped %zu %s%s %s: ", skipped->count, SKIPS[reason].noun,
                  skipped->count > 1 ? "s" : "", SKIPS[reason].why);
    for (size_t i = 0; i < count; i++) {
        bool opens = i == 0 || places[i - 1].source != places[i].source;
        bool closes = i + 1 == count || places[i + 1].source != places[i].source;
        add_separator(text, i, count + more);
        if (opens) {
            buffer_printf(text, "%s%s ", UNITS[findings->unit], closes ? "" : "s");
        }
        buffer_printf(text, "%u", places[i].line);
        if (closes && places[i].source != NULL) {
            buffer_add(text, " of ");
            add_quoted(text, places[i].source);
        }
    }
    buffer_add(text, more ? " and later ones." : ".");
}

static void add_refusal(struct buffer *text, const struct findings *findings)
{
    struct file_place place = findings->trouble_place;
    for (const char *at = REFUSALS[findings->trouble]; *at != '\0'; at++) {
        if (*at == '$') {
            add_quoted(text, findings->subject);
        } else if (*at == '%') {
            buffer_add_bytes(text, findings->subject, strcspn(findings->subject, ".\n"));
        } else if (*at == '@') {
            buffer_printf(text, "line %u", place.line);
        } else {
            buffer_add_bytes(text, at, 1);
        }
    }
    bool local = findings->trouble > TROUBLE_NO_SCORES && findings->trouble < TROUBLE_ALL_SKIPPED;
    if (place.source != NULL &&
        (local || findings->trouble == TROUBLE_OPEN_QUOTE ||
         (findings->trouble == TROUBLE_JSON && findings->unit != UNIT_ITEM))) {
        buffer_add(text, " This is in ");
        add_quoted(text, place.source);
        buffer_add(text, ".");
    }
    for (enum import_skip reason = 0; reason < IMPORT_SKIP_COUNT; reason++) {
        if (findings->trouble == TROUBLE_ALL_SKIPPED && findings->skipped[reason].count > 0) {
            buffer_add(text, " ");
            add_skipped(text, findings, reason);
        }
    }
}

static void add_date(struct buffer *text, int day)
{
    struct calendar_date date = calendar_date(day);
    buffer_printf(text, "%d %s %d", date.day, calendar_month_name(date.month), date.year);
}

static const struct {
    const char *part;
    const char *label;
    const char *value;
} ORDERS[DATE_ORDER_COUNT] = {
    [DAY_FIRST] = {"day", "Day first", "dmy"},
    [MONTH_FIRST] = {"month", "Month first", "mdy"},
    [YEAR_FIRST] = {"year", "Year first", "ymd"},
};

/* Returns how many orders the file leaves open. */
static size_t list_orders(const struct findings *findings, enum date_order orders[DATE_ORDER_COUNT])
{
    size_t count = 0;
    for (enum date_order order = 0; order < DATE_ORDER_COUNT; order++) {
        orders[count] = order;
        count += (findings->orders & 1U << order) != 0;
    }
    return count;
}

static void ask_about_dates(struct buffer *text, const struct findings *findings)
{
    const struct found_score *example = &findings->two_readings;
    enum date_order orders[DATE_ORDER_COUNT];
    size_t count = list_orders(findings, orders);
    int days[DATE_ORDER_COUNT];
    size_t readings = 0;
    buffer_add(text, "Do the dates in that file have");
    for (size_t i = 0; i < count; i++) {
        const char *joint = i + 1 < count ? "," : " or";
        buffer_printf(text, "%s the %s", i > 0 ? joint : "", ORDERS[orders[i]].part);
        days[readings] = example->days[orders[i]];
        readings += days[readings] >= 0;
    }
    buffer_add(text, " first?");
    if (readings > 1) {
        buffer_printf(text, " The one for %s %u could be ", UNITS[findings->unit],
                      example->place.line);
        for (size_t i = 0; i < readings; i++) {
            add_date(text, days[i]);
            buffer_add(text, i + 1 < readings ? " or " : ".");
        }
    }
}

static void add_columns(struct buffer *text, const struct findings *findings)
{
    static const char *const USES[USE_COUNT] = {
        [USE_NAME] = "players",          [USE_SURNAME] = "surnames", [USE_ID] = "ids",
        [USE_PUZZLE] = "puzzle numbers", [USE_DATE] = "dates",       [USE_GAME] = "games",
        [USE_SCORE] = "scores",          [USE_SHARES] = "shares",    [USE_HARD] = "hard mode",
        [USE_FAILED] = "failures",       [USE_SOLVED] = "successes",
    };
    const char *before = ", with ";
    for (enum use use = 0; use < USE_COUNT; use++) {
        if (USES[use] != NULL && findings->headings[use].count > 0 &&
            (use != USE_SCORE || findings->shape == SHAPE_LONG)) {
            buffer_printf(text, "%s%s in ", before, USES[use]);
            add_names(text, &findings->headings[use]);
            before = ", ";
        }
    }
}

static void add_list(struct buffer *text, const char *opening, const struct name_list *names)
{
    if (names->count > 0) {
        buffer_add(text, opening);
        add_names(text, names);
        buffer_add(text, ".");
    }
}

static void add_layout(struct buffer *text, const struct findings *findings)
{
    static const char *const SHAPES[] = {
        [SHAPE_LONG] = "a table that has a row for each score",
        [SHAPE_DAYS_DOWN] = "a table that has a row for each day and a column for each player",
        [SHAPE_DAYS_ACROSS] = "a table that has a row for each player and a column for each day",
        [SHAPE_WHATSAPP] = "a WhatsApp chat",
        [SHAPE_SLACK] = "a Slack export",
    };
    buffer_printf(text, "The file was read as %s", SHAPES[findings->shape]);
    add_columns(text, findings);
    buffer_add(text, ".");
    if (findings->two_readings.place.order > 0) {
        buffer_printf(text, " Dates have the %s first.", ORDERS[findings->order].part);
    }
    add_list(text, " The scores come from ", &findings->parts[IMPORT_TAB]);
    add_list(text, " The scores come from ", &findings->parts[IMPORT_CHANNEL]);
    add_list(text, " No scores were found in ", &findings->empty_tabs);
    add_list(text, " Nothing was taken from ", &findings->headings[USE_NONE]);
}

/* A tab, and the text without any tab or line break of its own. */
static void write_field(const char *text, FILE *out)
{
    struct buffer tidy = {0};
    roster_tidy(text, &tidy);
    fprintf(out, "\t%s", buffer_text(&tidy));
    buffer_release(&tidy);
}

/* Ends the line with that text, and empties it. */
static void write_last_field(struct buffer *text, FILE *out)
{
    write_field(buffer_text(text), out);
    fputc('\n', out);
    buffer_clear(text);
}

static void write_choice(const char *value, const char *label, FILE *out)
{
    fputs("choice", out);
    write_field(value, out);
    write_field(label, out);
    fputc('\n', out);
}

static void write_question(const struct findings *findings, struct buffer *text, FILE *out)
{
    fprintf(out, "question\t%s", import_question_name(findings->question));
    if (findings->question == IMPORT_GAME) {
        buffer_add(text, "Those may not be Wordle scores. Which game are they for? If they are "
                         "points or places, send a file with the numbers of guesses instead.");
        write_last_field(text, out);
        write_choice("wordle", "Wordle", out);
        for (size_t i = 0; i < SIDE_GAME_COUNT; i++) {
            write_choice(SIDE_GAMES[i].name, SIDE_GAMES[i].title, out);
        }
    } else if (findings->question == IMPORT_DATES) {
        enum date_order orders[DATE_ORDER_COUNT];
        size_t count = list_orders(findings, orders);
        ask_about_dates(text, findings);
        write_last_field(text, out);
        for (size_t i = 0; i < count; i++) {
            write_choice(ORDERS[orders[i]].value, ORDERS[orders[i]].label, out);
        }
    } else {
        const struct name_list *parts = &findings->parts[findings->question];
        buffer_printf(text,
                      findings->unread
                          ? "That export is too big to search. Which %s has the scores?"
                          : "More than one %s has scores. Which should be imported?",
                      import_question_name(findings->question));
        write_last_field(text, out);
        for (size_t i = 0; i < parts->count; i++) {
            write_choice(parts->list[i], parts->list[i], out);
        }
        if (!findings->unread) {
            write_choice(IMPORT_ALL, "All of them", out);
        }
    }
}

static void write_scores(const struct findings *findings, struct buffer *text, FILE *out)
{
    fputs("layout", out);
    add_layout(text, findings);
    write_last_field(text, out);
    for (enum import_skip reason = 0; reason < IMPORT_SKIP_COUNT; reason++) {
        if (findings->skipped[reason].count > 0) {
            fprintf(out, "skipped\t%zu", findings->skipped[reason].count);
            add_skipped(text, findings, reason);
            write_last_field(text, out);
        }
    }
    for (size_t i = 0; i < findings->roster.count; i++) {
        const struct roster_player *player = &findings->roster.players[i];
        fprintf(out, "player\t%s\t%s\n", player->name, player->id);
    }
    for (size_t i = 0; i < findings->score_count; i++) {
        const struct found_score *score = &findings->scores[i];
        fprintf(out, "score\t%u\t%s\t%d\t%d\t%d\n", score->player,
                score->game != NULL ? score->game->name : "wordle", score->days[0], score->score,
                score->hard);
    }
}

void report_write(const struct findings *findings, FILE *out)
{
    struct buffer text = {0};
    if (findings->trouble != TROUBLE_NONE) {
        fputs("refusal", out);
        add_refusal(&text, findings);
        write_last_field(&text, out);
    } else if (findings->question != IMPORT_QUESTION_COUNT) {
        write_question(findings, &text, out);
    } else {
        write_scores(findings, &text, out);
    }
    buffer_release(&text);
}
