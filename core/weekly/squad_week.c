#include "core/weekly/squad_week.h"

#include <stdlib.h>
#include <string.h>

#include "core/golf/stats.h"

static int compare_means(struct sheet_day a, struct sheet_day b)
{
    long long gap = (long long)a.strokes * b.played - (long long)b.strokes * a.played;
    return (gap > 0) - (gap < 0);
}

static void decide_day(struct squad_day *day, const struct sheet_day *totals, int squads)
{
    struct sheet_day best = {0};
    int scoring = 0;
    for (int squad = 0; squad < squads; squad++) {
        if (totals[squad].played >= SQUAD_PLAYERS_MIN &&
            (scoring++ == 0 || compare_means(totals[squad], best) < 0)) {
            best = totals[squad];
        }
    }
    for (int squad = 0; scoring > 1 && squad < squads; squad++) {
        day->won[squad] =
            totals[squad].played >= SQUAD_PLAYERS_MIN && compare_means(totals[squad], best) == 0;
        day->best_hundredths = stats_average(best.strokes, best.played);
    }
}

static void rank(struct squad_week *week)
{
    int placed = 0;
    for (int days = WEEK_DAYS; days >= 0; days--) {
        bool leads = placed == 0 && days > 0;
        for (int squad = 0; squad < week->lineup->squad_count; squad++) {
            if (week->days_won[squad] == days) {
                week->order[placed++] = squad;
                week->leader_count += leads;
            }
        }
    }
}

struct squad_week squad_week_play(const struct scorebook *book, const struct lineup *lineup,
                                  int monday)
{
    struct squad_week week = {.lineup = lineup, .finished = scorebook_is_finished(book, monday)};
    int holes[WEEK_DAYS];
    int hole_count = scorebook_holes(book, monday, holes);
    struct sheet_day totals[WEEK_DAYS][SQUADS_MAX] = {0};
    for (size_t i = 0; i < lineup->member_count; i++) {
        const struct sheet_line *player = sheet_find(&book->sheet, lineup->members[i].user);
        for (int hole = 0; hole < hole_count; hole++) {
            int score = scorebook_score(book, player, holes[hole]);
            totals[hole][lineup->members[i].squad].played += score > 0;
            totals[hole][lineup->members[i].squad].strokes += score;
        }
    }
    for (int hole = 0; hole < hole_count && holes[hole] < book->today; hole++) {
        struct squad_day *day = &week.days[week.day_count++];
        day->day = holes[hole];
        decide_day(day, totals[hole], lineup->squad_count);
        for (int squad = 0; squad < lineup->squad_count; squad++) {
            week.days_won[squad] += day->won[squad];
        }
    }
    rank(&week);
    return week;
}

/* `count` for a squad that has no line. */
static size_t find_line(struct squad_table table, const char *name)
{
    size_t at = 0;
    while (at < table.count && !squad_names_agree(table.lines[at].name, name)) {
        at++;
    }
    return at;
}

static int compare_squad_lines(const void *left, const void *right)
{
    const struct squad_line *a = left;
    const struct squad_line *b = right;
    return a->weeks_won != b->weeks_won ? b->weeks_won - a->weeks_won : strcmp(a->name, b->name);
}

struct squad_table squad_table(struct arena *arena, const struct scorebook *book,
                               struct lineups lineups)
{
    size_t weeks = (size_t)(book->sheet.days.last + 1 - book->sheet.days.first) / WEEK_DAYS;
    struct squad_table table = {arena_new(arena, weeks * SQUADS_MAX, sizeof *table.lines), 0};
    for (int monday = book->sheet.days.first; monday < book->sheet.days.last; monday += WEEK_DAYS) {
        const struct lineup *lineup = lineups_playing(lineups, monday);
        if (lineup == NULL || !scorebook_is_finished(book, monday)) {
            continue;
        }
        struct squad_week week = squad_week_play(book, lineup, monday);
        for (int i = 0; i < week.leader_count; i++) {
            size_t at = find_line(table, lineup->names[week.order[i]]);
            table.count += at == table.count;
            table.lines[at].name = lineup->names[week.order[i]];
            table.lines[at].weeks_won++;
        }
    }
    qsort(table.lines, table.count, sizeof *table.lines, compare_squad_lines);
    return table;
}

int squad_table_weeks_of(struct squad_table table, const char *name)
{
    size_t at = find_line(table, name);
    return at < table.count ? table.lines[at].weeks_won : 0;
}

size_t squad_table_champions(struct squad_table table)
{
    size_t count = 0;
    while (count < table.count && table.lines[count].weeks_won == table.lines[0].weeks_won) {
        count++;
    }
    return count;
}
