#include "core/weekly/match.h"

#include <stdlib.h>
#include <string.h>

enum {
    POINTS_FOR_A_WIN = 3,
    POINTS_FOR_A_DRAW = 1, /* or a bye */
};

static int hole_winner(const struct match *match, const struct match_hole *hole, int index,
                       int today)
{
    const int *scores = hole->scores;
    if (scores[0] > 0 && scores[1] > 0) {
        int gap =
            (scores[0] - (index < match->strokes[0])) - (scores[1] - (index < match->strokes[1]));
        return gap == 0 ? MATCH_HALVED : gap > 0;
    }
    if (hole->day >= today) {
        return MATCH_OPEN;
    }
    int absent = scores[0] > 0;
    bool excused = (match->away[absent] >> (hole->day - match->monday)) & 1;
    return excused || scores[!absent] == 0 ? MATCH_HALVED : !absent;
}

struct match_card match_play(const struct scorebook *book, const struct match *match)
{
    struct match_card card = {.players[0] = sheet_find(&book->sheet, match->players[0])};
    if (match->players[1] == NULL) {
        return card;
    }
    card.players[1] = sheet_find(&book->sheet, match->players[1]);
    int days[WEEK_DAYS];
    card.hole_count = scorebook_holes(book, match->monday, days);
    for (int i = 0; i < card.hole_count; i++) {
        struct match_hole *hole = &card.holes[i];
        hole->day = days[i];
        hole->scores[0] = scorebook_score(book, card.players[0], days[i]);
        hole->scores[1] = scorebook_score(book, card.players[1], days[i]);
        hole->winner = hole_winner(match, hole, i, book->today);
        card.won[0] += hole->winner == 0;
        card.won[1] += hole->winner == 1;
        card.to_play += hole->winner == MATCH_OPEN;
    }
    return card;
}

struct matches matches_of_week(struct matches matches, int monday)
{
    struct matches week = {0};
    for (size_t i = 0; i < matches.count; i++) {
        if (matches.list[i].monday == monday && week.count++ == 0) {
            week.list = &matches.list[i];
        }
    }
    return week;
}

const struct match *matches_find(struct matches week, const char *user, int *side)
{
    for (size_t i = 0; i < week.count; i++) {
        const struct match *match = &week.list[i];
        *side = match->players[1] != NULL && strcmp(match->players[1], user) == 0;
        if (strcmp(match->players[*side], user) == 0) {
            return match;
        }
    }
    return NULL;
}

static int compare_merit(const struct match_line *a, const struct match_line *b)
{
    return a->points != b->points ? b->points - a->points : b->holes_up - a->holes_up;
}

static int compare_lines(const void *left, const void *right)
{
    const struct match_line *a = left;
    const struct match_line *b = right;
    return compare_merit(a, b) != 0 ? compare_merit(a, b) : (int)(a->player - b->player);
}

static void enter(struct match_line *line, const struct match_card *card, int side)
{
    int up = card->won[side] - card->won[!side];
    line->player = card->players[side];
    line->weeks++;
    line->won += up > 0;
    line->lost += up < 0;
    line->points += (up > 0) * POINTS_FOR_A_WIN + (up == 0) * POINTS_FOR_A_DRAW;
    line->holes_up += up;
}

struct match_table match_table(struct arena *arena, const struct scorebook *book,
                               struct matches matches)
{
    struct match_line *lines = arena_new(arena, book->sheet.line_count, sizeof *lines);
    for (size_t i = 0; i < matches.count; i++) {
        const struct match *match = &matches.list[i];
        int holes[WEEK_DAYS];
        if (scorebook_holes(book, match->monday, holes) == 0 ||
            !scorebook_is_finished(book, match->monday)) {
            continue;
        }
        struct match_card card = match_play(book, match);
        for (int side = 0; side < 2 && card.players[side] != NULL; side++) {
            enter(&lines[card.players[side] - book->sheet.lines], &card, side);
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < book->sheet.line_count; i++) {
        if (lines[i].weeks > 0) {
            lines[count++] = lines[i];
        }
    }
    qsort(lines, count, sizeof *lines, compare_lines);
    for (size_t i = 0; i < count; i++) {
        bool tied = i > 0 && compare_merit(&lines[i - 1], &lines[i]) == 0;
        lines[i].rank = tied ? lines[i - 1].rank : (int)i + 1;
    }
    return (struct match_table){lines, count};
}

size_t match_table_champions(struct match_table table)
{
    size_t count = 0;
    int wins = 0;
    for (size_t i = 0; i < table.count; i++) {
        count += table.lines[i].rank == 1;
        wins += table.lines[i].won;
    }
    return wins > 0 ? count : 0;
}
