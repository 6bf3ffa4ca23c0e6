#include "core/golf/score_sheet.h"

#include <stdlib.h>
#include <string.h>

static size_t count_days(const struct score_sheet *sheet)
{
    return sheet->days.last >= sheet->days.first
               ? (size_t)(sheet->days.last - sheet->days.first) + 1
               : 0;
}

void sheet_add_up(struct score_sheet *sheet, struct arena *arena)
{
    size_t days = count_days(sheet);
    sheet->fields = arena_new(arena, days, sizeof *sheet->fields);
    for (size_t i = 0; i < sheet->line_count; i++) {
        for (size_t day = 0; day < days; day++) {
            struct sheet_day *field = &sheet->fields[day];
            int score = sheet->lines[i].scores[day];
            if (score > 0) {
                field->best = field->played++ == 0 || score < field->best ? score : field->best;
                field->strokes += score;
            }
        }
    }
}

int sheet_score(const struct score_sheet *sheet, const struct sheet_line *line, int day)
{
    return line->scores[day - sheet->days.first];
}

struct sheet_day sheet_field(const struct score_sheet *sheet, int day)
{
    return sheet->fields[day - sheet->days.first];
}

bool sheet_is_harder(const struct score_sheet *sheet, int day, int other)
{
    struct sheet_day one = sheet_field(sheet, day);
    struct sheet_day two = sheet_field(sheet, other);
    return (int64_t)one.strokes * two.played > (int64_t)two.strokes * one.played;
}

static int compare_user(const void *user, const void *line)
{
    return strcmp(user, ((const struct sheet_line *)line)->player.user);
}

const struct sheet_line *sheet_find(const struct score_sheet *sheet, const char *user)
{
    return bsearch(user, sheet->lines, sheet->line_count, sizeof *sheet->lines, compare_user);
}

size_t sheet_list(const struct score_sheet *sheet, const struct sheet_line *line,
                  struct stats_score **scores)
{
    size_t count = 0;
    *scores = memory_new(count_days(sheet) + 1, sizeof **scores);
    for (int day = sheet->days.first; day <= sheet->days.last; day++) {
        int score = sheet_score(sheet, line, day);
        if (score > 0) {
            (*scores)[count++] = (struct stats_score){.puzzle = day, .score = score};
        }
    }
    return count;
}

struct stats sheet_stats(const struct score_sheet *sheet, const struct sheet_line *line, int day)
{
    struct stats_score *scores = NULL;
    size_t count = sheet_list(sheet, line, &scores);
    struct stats stats = stats_compute(scores, count, day, line->excused);
    free(scores);
    return stats;
}
