/* What the channel is told of a Cup, and the table that answers share with it. */
#include "server/features/cup/cup.h"

#include "core/golf/stats.h"
#include "server/game/wording/standings.h"
#include "server/game/wording/text.h"
#include "server/slack/board_drawing.h"

enum {
    TOP_NAMED_MAX = 5,
    HONOURED_MAX = 10,
};

void wording_describe_table(struct board *board, struct cup_table table, size_t count,
                            size_t champions)
{
    board_add_column(board, "Player", CELL_PLAYERS, "#");
    board_add_column(board, "Points a round", CELL_NUMBER, "# points a round");
    board_add_column(board, "Points", CELL_NUMBER, "# point(s)");
    board_add_column(board, "Rounds", CELL_NUMBER, " in # round(s)");
    for (size_t i = 0; i < count; i++) {
        const struct cup_line *line = &table.lines[i];
        struct board_row *row = board_add_row(board, line->rank);
        row->won = i < champions;
        row->remark = row->won ? "champion" : NULL;
        board_add_player(board, line->entry->user, line->entry->name);
        board_add_hundredths(board, line->average_hundredths);
        board_add_number(board, line->points);
        board_add_number(board, line->rounds_due);
    }
}

void wording_add_top_three(struct message *message, const struct cup *cup, int number)
{
    size_t rounds = 0;
    while (rounds < cup->round_count && cup->rounds[rounds].number <= number) {
        rounds++;
    }
    if (rounds == 0 || cup->entry_count == 0) {
        return;
    }
    struct arena arena = {0};
    struct cup_table table = cup_table(&arena, cup, rounds);
    size_t top = cup_table_top(table, CUP_PODIUM);
    struct buffer *line = &message->line;
    buffer_printf(line, "%s Cup, points a round:", period_name(cup->days).text);
    for (size_t i = 0; i < top && i < TOP_NAMED_MAX; i++) {
        buffer_printf(line, "%s %d. ", i > 0 ? " ·" : "", table.lines[i].rank);
        message_add_name(message, table.lines[i].entry->name, table.lines[i].entry->user);
        buffer_add(line, " ");
        text_add_hundredths(line, table.lines[i].average_hundredths);
    }
    if (top > TOP_NAMED_MAX) {
        buffer_printf(line, " and %zu more", top - TOP_NAMED_MAX);
    }
    message_end_line(message, LINE_SMALL_PLAIN);
    arena_release(&arena);
}

static void add_champions(struct message *message, struct cup_table table)
{
    size_t champions = cup_table_top(table, 1);
    for (size_t i = 0; i < champions; i++) {
        standings_list_mention(message, table.lines[i].entry->user, i, champions);
    }
    message_printf(message, LINE_MRKDWN,
                   champions == 1 ? " is the champion!" : " are the champions!");
}

/* Names those whose figure is not 0. With `counts`, also the figure where it is over 1. */
static bool add_honour(struct message *message, const char *title, struct cup_table table,
                       const int *figures, bool counts)
{
    struct buffer *line = &message->line;
    size_t found = 0;
    for (size_t i = 0; i < table.count; i++) {
        if (figures[i] > 0 && found++ < HONOURED_MAX) {
            buffer_add(line, found == 1 ? title : ", ");
            message_add_name(message, table.lines[i].entry->name, table.lines[i].entry->user);
            if (counts && figures[i] > 1) {
                buffer_printf(line, " (%d)", figures[i]);
            }
        }
    }
    if (found > HONOURED_MAX) {
        buffer_printf(line, " and %zu more", found - HONOURED_MAX);
    }
    return found > 0;
}

/* Among those who played half the holes, so that one lucky day does not take it. */
static void add_best_average(struct message *message, const struct cup *cup, struct cup_table table,
                             int *figures)
{
    int best = INT_MAX;
    for (size_t i = 0; i < table.count; i++) {
        const struct cup_entry *entry = table.lines[i].entry;
        figures[i] = 2 * entry->games >= cup_hole_count(cup)
                         ? stats_average(entry->strokes, entry->games)
                         : 0;
        best = figures[i] > 0 && figures[i] < best ? figures[i] : best;
    }
    for (size_t i = 0; i < table.count; i++) {
        figures[i] = figures[i] == best;
    }
    if (add_honour(message, "🏌️ Best average score: ", table, figures, false)) {
        buffer_add(&message->line, ", with ");
        text_add_hundredths(&message->line, best);
        message_end_line(message, LINE_PLAIN);
    }
}

static void add_most_improved(struct message *message, struct cup_table table,
                              const struct cup *previous, int *figures)
{
    int most = 0;
    for (size_t i = 0; i < table.count; i++) {
        figures[i] = cup_improvement(table.lines[i].entry, previous);
        most = figures[i] > most ? figures[i] : most;
    }
    for (size_t i = 0; i < table.count; i++) {
        figures[i] = most > 0 && figures[i] == most;
    }
    if (add_honour(message, "📈 Most improved: ", table, figures, false)) {
        buffer_add(&message->line, ", by ");
        text_add_hundredths(&message->line, most);
        message_printf(message, LINE_PLAIN, " strokes a hole");
    }
}

static void add_honours(struct message *message, const struct cup *cup, struct cup_table table,
                        int *figures)
{
    for (size_t i = 0; i < table.count; i++) {
        figures[i] = table.lines[i].entry->aces;
    }
    if (add_honour(message, "🎯 Holes in one: ", table, figures, true)) {
        message_end_line(message, LINE_PLAIN);
    }
    int holes = cup_hole_count(cup);
    for (size_t i = 0; i < table.count; i++) {
        figures[i] = table.lines[i].entry->games == holes;
    }
    if (add_honour(message, "⛳ Played every hole: ", table, figures, false)) {
        message_end_line(message, LINE_PLAIN);
    }
}

void wording_add_finish(struct message *message, const struct cup *cup, const struct cup *previous)
{
    struct arena arena = {0};
    struct cup_table table = cup_table(&arena, cup, cup->round_count);
    message_printf(message, LINE_MRKDWN, "🏆 *The %s Cup is decided,* after %zu rounds.",
                   period_name(cup->days).text, cup->round_count);
    add_champions(message, table);
    struct board podium = {.arena = &arena};
    wording_describe_table(&podium, table, cup_table_top(table, CUP_PODIUM),
                           cup_table_top(table, 1));
    board_draw_rows(message, &podium, (struct board_view){0});
    int *figures = arena_new(&arena, table.count, sizeof *figures);
    add_best_average(message, cup, table, figures);
    if (previous != NULL) {
        add_most_improved(message, table, previous, figures);
    }
    add_honours(message, cup, table, figures);
    message_printf(message, LINE_HINT, "`/wordle cup last` has the whole table.");
    arena_release(&arena);
}
