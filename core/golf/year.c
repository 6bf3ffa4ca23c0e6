#include "core/golf/year.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/calendar.h"
#include "core/golf/anonymous.h"

enum {
    RIVAL_DAYS_MIN = 10
};

static bool is_in(const struct score_sheet *sheet, int day)
{
    return day >= sheet->days.first && day <= sheet->days.last;
}

/* NULL stands for anyone. */
static bool is_of(const struct sheet_line *line, const char *user)
{
    return line == NULL || (user != NULL && strcmp(line->player.user, user) == 0);
}

static int count_rounds(const struct score_sheet *sheet, const struct sheet_line *line,
                        struct wins wins)
{
    int count = 0;
    int counted = 0;
    for (const struct win *win = wins.list; win < wins.list + wins.count; win++) {
        if (is_in(sheet, win->days.last) && win->round != counted && is_of(line, win->user)) {
            counted = win->round;
            count++;
        }
    }
    return count;
}

static int count_titles(const struct score_sheet *sheet, const struct sheet_line *line,
                        struct titles titles, enum title_kind kind)
{
    int count = 0;
    for (const struct title *title = titles.list; title < titles.list + titles.count; title++) {
        bool won = false;
        for (size_t i = 0; i < title->winner_count; i++) {
            won |= is_of(line, title->winners[i].user);
        }
        count += won && title->kind == kind && is_in(sheet, title->days.last);
    }
    return count;
}

/* How far below the others' average the player's score was; or for NULL, the field's below 0. */
static double margin_on(const struct score_sheet *sheet, const struct sheet_line *own, int day)
{
    struct sheet_day field = sheet_field(sheet, day);
    if (own == NULL) {
        return -(double)field.strokes / field.played;
    }
    int score = sheet_score(sheet, own, day);
    return (double)(field.strokes - score) / (field.played - 1) - score;
}

static void review_days(struct year *year, const struct score_sheet *sheet,
                        const struct sheet_line *own)
{
    struct sheet_day months[YEAR_MONTHS] = {0};
    int64_t strokes = 0;
    int field_min = sheet->line_count < SHEET_FIELD_MIN ? 2 : SHEET_FIELD_MIN;
    for (int day = sheet->days.first; day <= sheet->days.last; day++) {
        struct sheet_day field = sheet_field(sheet, day);
        int score = own != NULL ? sheet_score(sheet, own, day) : field.strokes;
        if (score == 0) {
            continue;
        }
        struct sheet_day *month = &months[calendar_date(day).month - 1];
        month->played += own != NULL ? 1 : field.played;
        month->strokes += score;
        year->days_played++;
        if (field.played < field_min) {
            continue;
        }
        if (year->best_day < 0 ||
            margin_on(sheet, own, day) > margin_on(sheet, own, year->best_day)) {
            year->best_day = day;
        }
        if (year->hardest_day < 0 || sheet_is_harder(sheet, day, year->hardest_day)) {
            year->hardest_day = day;
        }
    }
    for (size_t i = 0; i < YEAR_MONTHS; i++) {
        year->month_averages[i] = stats_average(months[i].strokes, months[i].played);
        year->games += months[i].played;
        strokes += months[i].strokes;
    }
    year->average_hundredths = stats_average(strokes, year->games);
}

/* The closest are those with the smallest lead for each day that both played. */
static void consider_rivals(struct year_rivals *closest, const struct score_sheet *sheet,
                            const struct sheet_line *one, const struct sheet_line *other)
{
    struct stats_score *own = NULL;
    struct stats_score *theirs = NULL;
    size_t own_count = sheet_list(sheet, one, &own);
    size_t their_count = sheet_list(sheet, other, &theirs);
    struct rivalry rivalry = rivalry_compare(own, own_count, theirs, their_count, sheet->days.last);
    free(own);
    free(theirs);
    const struct rivalry *best = &closest->rivalry;
    bool closer = (abs(rivalry.won - rivalry.lost) + 1) * best->days <
                  (abs(best->won - best->lost) + 1) * rivalry.days;
    if (rivalry.days >= RIVAL_DAYS_MIN && closer) {
        *closest = (struct year_rivals){{one, other}, rivalry};
    }
}

static struct regular measure(const struct score_sheet *sheet, const struct sheet_line *line,
                              struct wins wins, struct titles titles)
{
    struct stats stats = sheet_stats(sheet, line, sheet->days.last);
    struct regular regular = {.line = line,
                              .figures = {
                                  [FEAT_CUPS] = count_titles(sheet, line, titles, TITLE_CUP),
                                  [FEAT_AVERAGE] = stats.average_hundredths,
                                  [FEAT_ROUNDS] = count_rounds(sheet, line, wins),
                                  [FEAT_ACES] = stats.distribution[0],
                                  [FEAT_STREAK] = stats.best_streak,
                                  [FEAT_TWOS] = stats.distribution[1],
                                  [FEAT_GAMES] = stats.played,
                              }};
    for (int day = sheet->days.first; day <= sheet->days.last; day++) {
        struct sheet_day field = sheet_field(sheet, day);
        regular.figures[FEAT_BEST_OF_DAY] += field.played > 1 && field.best < SCORE_FAILED &&
                                             sheet_score(sheet, line, day) == field.best;
    }
    return regular;
}

static void choose_feat(struct regular *regular, const struct regular *all, size_t count)
{
    size_t fewest = SIZE_MAX; /* regulars who did as well, themselves included */
    for (enum feat feat = 0; feat < FEAT_COUNT; feat++) {
        int sign = feat == FEAT_AVERAGE ? -1 : 1;
        size_t as_good = 0;
        for (size_t i = 0; i < count; i++) {
            as_good += sign * all[i].figures[feat] >= sign * regular->figures[feat];
        }
        bool flatters = feat == FEAT_AVERAGE ? 2 * as_good <= count : regular->figures[feat] > 0;
        if (flatters && as_good < fewest) {
            fewest = as_good;
            regular->named_for = feat;
        }
    }
    regular->unmatched = fewest == 1 && count > 1;
}

static int compare_claims(const void *left, const void *right)
{
    const struct regular *one = left;
    const struct regular *other = right;
    int order = other->figures[FEAT_CUPS] - one->figures[FEAT_CUPS];
    order = order != 0 ? order : other->figures[FEAT_GAMES] - one->figures[FEAT_GAMES];
    order = order != 0 ? order : other->figures[FEAT_ROUNDS] - one->figures[FEAT_ROUNDS];
    return order != 0 ? order : strcmp(one->line->player.user, other->line->player.user);
}

static void review_regulars(struct year *year, struct arena *arena, const struct score_sheet *sheet,
                            struct wins wins, struct titles titles)
{
    struct regular *all = arena_new(arena, sheet->line_count, sizeof *all);
    size_t count = 0;
    for (const struct sheet_line *line = sheet->lines; line < sheet->lines + sheet->line_count;
         line++) {
        all[count] = measure(sheet, line, wins, titles);
        count += 4 * all[count].figures[FEAT_GAMES] >= year->days_played &&
                 !anonymous_is(line->player.user);
    }
    qsort(all, count, sizeof *all, compare_claims);
    year->regulars = all;
    year->regular_count = count < YEAR_REGULARS_MAX ? count : YEAR_REGULARS_MAX;
    for (size_t i = 0; i < year->regular_count; i++) {
        choose_feat(&all[i], all, count);
        for (size_t other = 0; other < i; other++) {
            consider_rivals(&year->closest, sheet, all[other].line, all[i].line);
        }
    }
}

struct year year_review(struct arena *arena, const struct score_sheet *sheet,
                        const struct sheet_line *own, struct wins wins, struct titles titles)
{
    struct year year = {
        .best_day = -1, .hardest_day = -1, .rounds = count_rounds(sheet, own, wins)};
    for (enum title_kind kind = 0; kind <= TITLE_TEAMS; kind++) {
        year.titles[kind] = count_titles(sheet, own, titles, kind);
    }
    review_days(&year, sheet, own);
    if (own == NULL) {
        review_regulars(&year, arena, sheet, wins, titles);
    }
    for (size_t i = 0; own != NULL && i < sheet->line_count; i++) {
        if (&sheet->lines[i] != own && !anonymous_is(sheet->lines[i].player.user)) {
            consider_rivals(&year.closest, sheet, own, &sheet->lines[i]);
        }
    }
    return year;
}
