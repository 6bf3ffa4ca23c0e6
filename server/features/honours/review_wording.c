#include "server/features/honours/honours.h"
#include "server/game/wording/text.h"

struct year_writer {
    struct board *board;
    const struct look_back *review;
    struct buffer text;
};

static void end_fact(struct year_writer *writer, const char *label)
{
    board_add_row(writer->board, 0);
    board_add_text(writer->board, label);
    board_add_text(writer->board, board_keep(writer->board, &writer->text));
}

static void add_totals(struct year_writer *writer)
{
    const struct year *year = &writer->review->year;
    text_add_count(&writer->text, year->games, "game");
    if (writer->review->player == NULL) {
        buffer_add(&writer->text, " by ");
        text_add_count(&writer->text, (int)writer->review->sheet.line_count, "player");
    }
    buffer_add(&writer->text, ", average score ");
    text_add_hundredths(&writer->text, year->average_hundredths);
    end_fact(writer, "Played");
}

static void add_months(struct year_writer *writer)
{
    const int *averages = writer->review->year.month_averages;
    for (int month = 0; month < YEAR_MONTHS; month++) {
        if (averages[month] > 0) {
            buffer_printf(&writer->text, "%s%.3s ", writer->text.length > 0 ? ", " : "",
                          calendar_month_name(month + 1));
            text_add_hundredths(&writer->text, averages[month]);
        }
    }
    end_fact(writer, "Month by month");
}

static void add_day(struct year_writer *writer, const char *label, int day)
{
    const struct look_back *review = writer->review;
    struct sheet_day field = sheet_field(&review->sheet, day);
    text_add_date(&writer->text, day, day);
    if (review->own != NULL) {
        buffer_printf(&writer->text, ", with %s/6",
                      text_score(sheet_score(&review->sheet, review->own, day)));
    }
    buffer_add(&writer->text, review->own != NULL ? " when " : ", when ");
    buffer_add(&writer->text, "the channel averaged ");
    text_add_hundredths(&writer->text, stats_average(field.strokes, field.played));
    end_fact(writer, label);
}

static void add_streak(struct year_writer *writer)
{
    const struct look_back *review = writer->review;
    int days = sheet_stats(&review->sheet, review->own, review->sheet.days.last).best_streak;
    if (days > 1) {
        text_add_count(&writer->text, days, "day");
        end_fact(writer, "Longest streak");
    }
}

static void add_titles(struct year_writer *writer)
{
    static const char *const NOUNS[] = {"round", "Cup", "match title", "team title"};
    const struct year *year = &writer->review->year;
    int counts[] = {year->rounds, year->titles[TITLE_CUP], year->titles[TITLE_MATCHES],
                    year->titles[TITLE_TEAMS]};
    size_t kinds = 0;
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        kinds += counts[i] > 0;
    }
    for (size_t i = 0, listed = 0; listed < kinds; i++) {
        if (counts[i] > 0) {
            text_add_separator(&writer->text, listed++, kinds, "and");
            text_add_count(&writer->text, counts[i], NOUNS[i]);
        }
    }
    if (kinds > 0) {
        end_fact(writer, writer->review->own != NULL ? "Won" : "Decided");
    }
}

static void add_rivals(struct year_writer *writer)
{
    const struct year_rivals *closest = &writer->review->year.closest;
    const struct rivalry *days = &closest->rivalry;
    struct board *board = writer->board;
    board_add_row(board, 0);
    if (writer->review->own != NULL) {
        board_add_players(board, &closest->lines[1]->player, 1, 0);
        board_add_text(
            board, board_printf(board, "was the closest rival: %d days won, %d lost and %d level",
                                days->won, days->lost, days->halved));
    } else {
        bool behind = days->won < days->lost;
        struct board_player pair[] = {closest->lines[behind]->player,
                                      closest->lines[!behind]->player};
        board_add_players(board, pair, 2, 0);
        board_add_text(board, board_printf(board, "were the closest rivals, %d days to %d",
                                           behind ? days->lost : days->won,
                                           behind ? days->won : days->lost));
    }
}

static void add_regular(struct year_writer *writer, const struct regular *regular)
{
    static const struct {
        const char *verb;
        const char *noun;
        const char *rest;
        const char *unmatched;
    } FEATS[FEAT_COUNT] = {
        [FEAT_CUPS] = {"won ", "Cup", "", ", the most"},
        [FEAT_AVERAGE] = {"averaged ", NULL, "", ", the best"},
        [FEAT_ROUNDS] = {"won ", "round", "", ", the most"},
        [FEAT_ACES] = {"made ", "hole", " in one", ", the most"},
        [FEAT_STREAK] = {"had a streak of ", "day", "", ", the longest"},
        [FEAT_BEST_OF_DAY] = {"had the day's best score ", "time", "", ", the most"},
        [FEAT_TWOS] = {"solved ", "word", " in two guesses", ", the most"},
        [FEAT_GAMES] = {"played on ", "day", "", ", the most"},
    };
    enum feat feat = regular->named_for;
    buffer_add(&writer->text, FEATS[feat].verb);
    if (FEATS[feat].noun == NULL) {
        text_add_hundredths(&writer->text, regular->figures[feat]);
    } else {
        text_add_count(&writer->text, regular->figures[feat], FEATS[feat].noun);
    }
    buffer_add(&writer->text, FEATS[feat].rest);
    buffer_add(&writer->text,
               regular->unmatched && regular->figures[feat] > 1 ? FEATS[feat].unmatched : "");
    board_add_row(writer->board, 0)->heading =
        regular == writer->review->year.regulars ? "The regulars" : NULL;
    board_add_players(writer->board, &regular->line->player, 1, 0);
    board_add_text(writer->board, board_keep(writer->board, &writer->text));
}

void review_add_to_board(struct board *board, const struct look_back *review, bool with_months)
{
    const struct year *year = &review->year;
    board->emoji = "🗓️";
    board->title = board_printf(board, "%d in review", review->number);
    board->last_day = calendar_day((struct calendar_date){review->number, YEAR_MONTHS, 31});
    board->if_empty =
        board_printf(board, "There are no scores from %d to look back on.", review->number);
    board_add_column(board, "The year", CELL_TEXT, "#");
    board_add_column(board, "In detail", CELL_TEXT, "#");
    if (year->games == 0) {
        return;
    }
    struct year_writer writer = {.board = board, .review = review};
    add_totals(&writer);
    if (with_months) {
        add_months(&writer);
    }
    if (year->best_day >= 0 && year->best_day != year->hardest_day) {
        add_day(&writer, "Best day", year->best_day);
    }
    if (year->hardest_day >= 0) {
        add_day(&writer, "Hardest day", year->hardest_day);
    }
    if (review->own != NULL) {
        add_streak(&writer);
    }
    add_titles(&writer);
    if (year->closest.lines[0] != NULL) {
        add_rivals(&writer);
    }
    for (size_t i = 0; i < year->regular_count; i++) {
        add_regular(&writer, &year->regulars[i]);
    }
}
