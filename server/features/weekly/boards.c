#include "server/features/weekly/boards.h"

#include <stdlib.h>
#include <strings.h>

#include "core/golf/anonymous.h"
#include "server/game/wording/text.h"

enum {
    MEMBERS_NAMED_MAX = 48 /* among all the squads */
};

const char *boards_name_week(struct arena *arena, int monday)
{
    struct buffer text = {0};
    buffer_add(&text, "from ");
    text_add_date(&text, monday, monday);
    buffer_add(&text, " to ");
    text_add_date(&text, week_of(monday).last, week_of(monday).last);
    return board_keep(&(struct board){.arena = arena}, &text);
}

static const char *verb_of(const struct match_card *card, bool finished)
{
    if (card->players[1] == NULL) {
        return finished ? "had a bye" : "has a bye";
    }
    if (card->hole_count == 0) {
        return finished ? "had no holes with" : "has no holes with";
    }
    if (card->won[0] != card->won[1]) {
        return finished ? "beat" : "leads";
    }
    if (finished) {
        return "drew with";
    }
    return card->to_play == card->hole_count ? "plays" : "is level with";
}

static void add_match(struct board *board, const struct scorebook *book, const struct match *match)
{
    struct match_card card = match_play(book, match);
    bool finished = scorebook_is_finished(book, match->monday);
    int first = card.won[1] > card.won[0];
    board_add_row(board, 0);
    board_add_players(board, &card.players[first]->player, 1, 0);
    board_add_text(board, verb_of(&card, finished));
    if (card.players[1] == NULL) {
        return;
    }
    board_add_players(board, &card.players[!first]->player, 1, 0);
    board_add_text(board, card.to_play == card.hole_count
                              ? NULL
                              : board_printf(board, "%d–%d", card.won[first], card.won[!first]));
    int weaker = match->strokes[1] > 0;
    if (!finished && match->strokes[weaker] > 0) {
        board_add_players(board, &card.players[weaker]->player, 1, 0);
        board_add_number(board, match->strokes[weaker]);
    }
}

void boards_of_matches(struct board *board, const struct weeks *weeks, int monday)
{
    board->emoji = "🤝";
    board->title = scorebook_is_finished(&weeks->book, monday) ? "Match results" : "Matches";
    board->subtitle = boards_name_week(board->arena, monday);
    board->if_empty = "There are no matches in this week.";
    board_add_column(board, "Player", CELL_PLAYERS, "#");
    board_add_column(board, "Match", CELL_TEXT, " #");
    board_add_column(board, "Opponent", CELL_PLAYERS, " #");
    board_add_column(board, "Holes won", CELL_TEXT, " #");
    if (!scorebook_is_finished(&weeks->book, monday)) {
        board_add_column(board, "Strokes to", CELL_PLAYERS, "# gets");
        board_add_column(board, "Strokes", CELL_NUMBER, " # stroke(s)");
    }
    struct matches week = matches_of_week(weeks->matches, monday);
    for (int byes = 0; byes < 2; byes++) {
        for (size_t i = 0; i < week.count; i++) {
            if ((week.list[i].players[1] == NULL) == byes) {
                add_match(board, &weeks->book, &week.list[i]);
            }
        }
    }
}

void boards_of_table(struct board *board, const struct weeks *weeks, int monday)
{
    board->emoji = "🏅";
    board->title = "Match table";
    board->subtitle = board_printf(board, "for %s", period_name(week_quarter(monday)).text);
    board->if_empty = "It begins when the quarter's first matches end.";
    board_add_column(board, "Player", CELL_PLAYERS, "#");
    board_add_column(board, "Points", CELL_NUMBER, "# point(s)");
    board_add_column(board, "Weeks", CELL_NUMBER, " in # week(s)");
    board_add_column(board, "Won", CELL_NUMBER, NULL);
    board_add_column(board, "Lost", CELL_NUMBER, NULL);
    board_add_column(board, "Holes", CELL_NUMBER, "holes #");
    struct match_table table = match_table(board->arena, &weeks->book, weeks->matches);
    if (table.count > 0) {
        board->note =
            "A win is 3 points, and a draw or a bye 1. Holes won less holes lost break a tie.";
    }
    for (const struct match_line *line = table.lines; line < table.lines + table.count; line++) {
        board_add_row(board, line->rank);
        board_add_players(board, &line->player->player, 1, 0);
        board_add_number(board, line->points);
        board_add_number(board, line->weeks);
        board_add_number(board, line->won);
        board_add_number(board, line->lost);
        board_add_figure(board, line->holes_up,
                         board_printf(board, line->holes_up != 0 ? "%+d" : "%d", line->holes_up));
    }
}

static int compare_names(const void *left, const void *right)
{
    const struct board_player *a = left;
    const struct board_player *b = right;
    return strcasecmp(a->name != NULL ? a->name : a->user, b->name != NULL ? b->name : b->user);
}

static void add_members(struct board *board, const struct scorebook *book,
                        const struct lineup *lineup, int squad)
{
    struct board_player *members = arena_new(board->arena, lineup->member_count, sizeof *members);
    size_t count = 0;
    for (size_t i = 0; i < lineup->member_count; i++) {
        const char *user = lineup->members[i].user;
        if (lineup->members[i].squad == squad && !anonymous_is(user)) {
            members[count++] = sheet_find(&book->sheet, user)->player;
        }
    }
    qsort(members, count, sizeof *members, compare_names);
    size_t named = (size_t)(MEMBERS_NAMED_MAX / lineup->squad_count);
    named = named < count ? named : count;
    board_add_players(board, members, named, count - named);
}

void boards_of_squads(struct board *board, const struct weeks *weeks, const struct squad_week *week,
                      int monday)
{
    const struct lineup *lineup = week->lineup;
    board->emoji = "👥";
    board->title = "Teams";
    board->subtitle = boards_name_week(board->arena, monday);
    board->note = board_printf(
        board,
        "The lowest average wins a day, if two of the team play, and a tie counts for each. "
        "Weeks won are those of %s.",
        period_name(week_quarter(monday)).text);
    board_add_column(board, "Team", CELL_TEXT, "#");
    board_add_column(board, "Days won", CELL_NUMBER, "# day(s)");
    board_add_column(board, "Weeks won", CELL_NUMBER, "# week(s) won");
    board_add_column(board, "Players", CELL_PLAYERS, "#");
    struct squad_table table = squad_table(board->arena, &weeks->book, weeks->lineups);
    for (int i = 0, place = 0; i < lineup->squad_count; i++) {
        int squad = week->order[i];
        place =
            i > 0 && week->days_won[squad] == week->days_won[week->order[i - 1]] ? place : i + 1;
        board_add_row(board, week->leader_count > 0 ? place : 0)->won =
            week->finished && i < week->leader_count;
        board_add_text(board, lineup->names[squad]);
        board_add_number(board, week->days_won[squad]);
        board_add_number(board, squad_table_weeks_of(table, lineup->names[squad]));
        add_members(board, &weeks->book, lineup, squad);
    }
    for (const struct squad_line *line = table.lines; line < table.lines + table.count; line++) {
        if (lineup_find(lineup, line->name) == SQUAD_NONE) {
            board_add_row(board, 0)->remark = "disbanded";
            board_add_text(board, line->name);
            board_add_text(board, NULL);
            board_add_number(board, line->weeks_won);
        }
    }
}

void boards_of_lineup(struct board *board, const struct scorebook *book,
                      const struct lineup *lineup)
{
    board->emoji = "👥";
    board->title = "Teams";
    board->if_empty = "There are none.";
    board_add_column(board, "Team", CELL_TEXT, "#");
    board_add_column(board, "Players", CELL_PLAYERS, "#");
    for (int squad = 0; squad < lineup->squad_count; squad++) {
        board_add_row(board, 0)->remark = lineup_size_of(lineup, squad) == 0 ? "nobody yet" : NULL;
        board_add_text(board, lineup->names[squad]);
        add_members(board, book, lineup, squad);
    }
}
