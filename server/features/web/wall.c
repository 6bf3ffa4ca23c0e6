/* The screen on a wall shows one slide of one board, and links to the next. wall.js turns them. */
#include <string.h>

#include "server/features/web/board_html.h"

enum {
    SLIDE_ROWS = 10,
    SLIDES_OF_A_BOARD_MAX = 10,
    SLIDE_SECONDS = 12,
};

static const char *const BOARDS[] = {"standings", "round",       "cup",    "matches",
                                     "teams",     "match-table", "leaders"};

enum {
    BOARD_COUNT = sizeof BOARDS / sizeof *BOARDS
};

bool wall_write(struct visit *visit)
{
    size_t index = BOARD_COUNT - 1;
    while (index > 0 && strcmp(BOARDS[index], visit->of) != 0) {
        index--;
    }
    /* Boards with nothing to show are passed over, but for the standings, which say why. */
    struct board board;
    size_t slide = (size_t)visit->part - 1;
    while (!visit_describe(visit, &board, BOARDS[index], "") ||
           (slide * SLIDE_ROWS >= board.row_count && index + slide > 0)) {
        index = (index + 1) % BOARD_COUNT;
        slide = 0;
    }
    board_html_write(visit, &board, (struct board_extract){slide * SLIDE_ROWS, SLIDE_ROWS, true});
    bool goes_on = (slide + 1) * SLIDE_ROWS < board.row_count && slide + 1 < SLIDES_OF_A_BOARD_MAX;
    const char *next =
        db_printf(visit->game->db, "tv?of=%s&part=%zu",
                  BOARDS[goes_on ? index : (index + 1) % BOARD_COUNT], goes_on ? slide + 2 : 1);
    html_add(&visit->html,
             "<p class=\"steps\"><span role=\"status\"></span>"
             "<a rel=\"next\" href=\"%s\" data-seconds=\"%d\">Next →</a></p>\n"
             "<noscript><meta http-equiv=\"refresh\" content=\"%d; url=%s\"></noscript>\n",
             next, SLIDE_SECONDS, SLIDE_SECONDS, next);
    return true;
}
