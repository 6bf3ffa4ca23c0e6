/* /wordle champions. */
#include "db/golf/honours.h"
#include "server/features/honours/honours.h"
#include "server/game/wording/text.h"

enum {
    WINNERS_NAMED_MAX = 5
};

static void add_teams(struct board *board, const struct title *title)
{
    struct buffer names = {0};
    for (size_t i = 0; i < title->winner_count; i++) {
        text_add_separator(&names, i, title->winner_count, "and");
        buffer_add(&names, title->winners[i].name);
    }
    board_add_text(board, board_keep(board, &names));
}

bool champions_describe(struct board *board, const struct game *game, const char *argument)
{
    static const char *const CONTESTS[] = {
        [TITLE_CUP] = "Cup", [TITLE_MATCHES] = "matches", [TITLE_TEAMS] = "teams"};
    board->emoji = "🏆";
    board->title = "Champions";
    board->if_empty = "Nobody has won a Cup here yet. The champions of each will be listed here.";
    board_add_column(board, "Contest", CELL_TEXT, "#");
    board_add_column(board, "Won by", CELL_PLAYERS, "#");
    struct titles titles = db_titles(game->db, game->channel.key);
    for (const struct title *title = titles.list; title < titles.list + titles.count; title++) {
        struct calendar_date end = calendar_date(title->days.last);
        board_add_row(board, 0)->in_full =
            title->kind == TITLE_CUP
                ? board_printf(board, "cup %s %d", calendar_month_name(end.month), end.year)
                : NULL;
        board_add_text(board, board_printf(board, "%s %s", period_name(title->days).text,
                                           CONTESTS[title->kind]));
        size_t named =
            title->winner_count < WINNERS_NAMED_MAX ? title->winner_count : WINNERS_NAMED_MAX;
        if (title->kind == TITLE_TEAMS) {
            add_teams(board, title);
        } else {
            board_add_players(board, title->winners, named, title->winner_count - named);
        }
    }
    return argument[0] == '\0';
}
