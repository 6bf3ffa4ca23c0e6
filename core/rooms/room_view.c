#include "core/rooms/room_view.h"

#include <string.h>

static void fill_board(const struct room *room, const struct room_player *player, bool with_letters,
                       struct room_board *board)
{
    *board = (struct room_board){
        .left = player->left,
        .progress = room_progress_of(room, player),
        .row_count = player->guess_count,
    };
    memcpy(board->user, player->user, sizeof board->user);
    for (int i = 0; i < player->guess_count; i++) {
        board->rows[i].marks = marks_for(player->guesses[i], room->answer);
        if (with_letters) {
            board->rows[i].word = player->guesses[i];
        }
    }
}

/* Lower is better. */
static int placing(const struct room_board *board)
{
    static const int behind_winners[] = {
        [ROOM_LOST] = 1, [ROOM_UNFINISHED] = 2, [ROOM_GAVE_UP] = 3};
    if (board->progress == ROOM_WON) {
        return board->row_count;
    }
    return ROOM_GUESSES_MAX + behind_winners[board->progress];
}

/* An insertion sort, as ties must keep their joining order and qsort() is not stable. */
static void sort_boards(struct room_view *view)
{
    for (int i = 1; i < view->board_count; i++) {
        struct room_board board = view->boards[i];
        int at = i;
        for (; at > 0 && placing(&view->boards[at - 1]) > placing(&board); at--) {
            view->boards[at] = view->boards[at - 1];
        }
        view->boards[at] = board;
    }
}

static void rank_boards(struct room_view *view)
{
    struct room_board *boards = view->boards;
    sort_boards(view);
    for (int i = 0; i < view->board_count && boards[i].progress == ROOM_WON; i++) {
        bool tied = i > 0 && boards[i].row_count == boards[i - 1].row_count;
        boards[i].rank = tied ? boards[i - 1].rank : i + 1;
    }
}

static void note_letters(const struct room_board *board, enum mark letters[ALPHABET_SIZE])
{
    for (int i = 0; i < board->row_count; i++) {
        const struct room_row *row = &board->rows[i];
        for (int at = 0; at < WORD_LENGTH; at++) {
            enum mark *best = &letters[row->word.letters[at] - 'a'];
            if (row->marks.at[at] > *best) {
                *best = row->marks.at[at];
            }
        }
    }
}

static bool is_viewer(const char *user, const char *viewer)
{
    return viewer != NULL && strcmp(user, viewer) == 0;
}

static void fill_heading(const struct room *room, struct room_view *view)
{
    memcpy(view->name, room->options.name, sizeof view->name);
    const char *host = room_host(room);
    if (host != NULL) {
        memcpy(view->host, host, sizeof view->host);
    }
    view->guess_limit = room->options.guess_limit;
    view->hard = room->options.hard;
    view->own_words = room->options.word_count > 0;
    view->solo = room->solo;
    view->state = room->state;
    view->ending = room->ending;
    view->game = room->game;
    view->deadline = room->deadline;
}

void room_view_for(const struct room *room, const char *viewer, struct room_view *view)
{
    bool ended = room->ending != ROOM_NOT_ENDED;
    *view = (struct room_view){.board_count = room->player_count, .own_board = -1};
    fill_heading(room, view);
    for (int i = 0; i < room->player_count; i++) {
        const struct room_player *player = &room->players[i];
        fill_board(room, player, ended || is_viewer(player->user, viewer), &view->boards[i]);
    }
    if (ended) {
        view->answer = room->answer;
        rank_boards(view);
    }
    for (int i = 0; i < view->board_count; i++) {
        const struct room_board *board = &view->boards[i];
        if (!is_viewer(board->user, viewer)) {
            continue;
        }
        view->own_board = i;
        note_letters(board, view->letters);
        if (board->progress == ROOM_WON || board->progress == ROOM_LOST) {
            view->answer = room->answer;
        }
    }
}
