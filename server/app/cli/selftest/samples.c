#include "server/app/cli/selftest/samples.h"

#include <stdio.h>

#include "server/features/rooms/messages.h"
#include "server/features/settings/form.h"
#include "server/game/wording/reply.h"
#include "server/game/wording/standings.h"

enum {
    HOLES = 3,
    FIRST_PUZZLE = 2011,
    NO_ROOM_ID = 0,
    A_DEADLINE = 1798221600,
};

void sample_round_play(struct sample_round *sample, const char *bot)
{
    static const char *const NAMES[] = {
        "Ace",  "*not bold*", "R&D <!here>", "@channel", "李 🏌", "Driver",
        "Iron", "Wedge",      "Putter",      "Caddie",   "Bunker",   "Mulligan",
    };
    *sample = (struct sample_round){
        .format = {.timezone = "UTC", .holes = HOLES},
        .result = {.round = {.number = 1,
                             .format = &sample->format,
                             .hole_count = HOLES,
                             .length = HOLES},
                   .cards = sample->cards,
                   .card_count = SAMPLE_PLAYERS},
    };
    for (int i = 0; i < SAMPLE_PLAYERS; i++) {
        struct card *card = &sample->cards[i];
        *card = (struct card){.user = bot,
                              .name = NAMES[(size_t)i % (sizeof NAMES / sizeof *NAMES)],
                              .hole_count = HOLES,
                              .scoring = {.drop = 1}};
        for (int hole = 0; hole < HOLES; hole++) {
            sample->result.round.holes[hole] = FIRST_PUZZLE + hole;
            card->scores[hole] = 2 + (i + hole) / (2 * HOLES);
            card->played[hole] = true;
        }
        tally_add_up(card);
    }
    tally_rank(sample->cards, SAMPLE_PLAYERS, true);
}

json_t *sample_reply(const struct result *result)
{
    const struct card *card = &result->cards[0];
    struct entry entry = {.puzzle = FIRST_PUZZLE + HOLES - 1, .score = card->scores[HOLES - 1]};
    struct message message = {0};
    reply_add(&message.line,
              &(struct reply){
                  .player = card->user, .entry = &entry, .round = &result->round, .card = *card});
    return message_finish(&message);
}

json_t *sample_standings(const struct result *result)
{
    struct tallied_round open = {.round = &result->round,
                                 .closed_holes = HOLES,
                                 .cards = result->cards,
                                 .card_count = result->card_count};
    struct message message = {0};
    standings_add_morning(&message, &open, false, false);
    return message_finish_pages(&message);
}

json_t *sample_result(const struct result *result)
{
    struct message message = {0};
    standings_add_result(&message, &result->round, result->cards, result->card_count);
    return message_finish_pages(&message);
}

/* Only a person can open a form, but Home takes the same blocks. */
json_t *sample_home(const struct result *result, const char *user)
{
    struct arena arena = {0};
    struct board board = {
        .arena = &arena,
        .title = "Self-test.",
        .subtitle = "Your own Home comes back when you next open it, with the bot serving."};
    standings_describe_cards(&board, result->cards, result->card_count, false);
    struct message message = {0};
    board_draw(&message, &board, (struct board_view){.reader = user, .rows_max = BOARD_TOP});
    struct settings settings = settings_default();
    struct form form = {0};
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        form.values[each] = arena_copy_text(&arena, settings_text(&settings, each).text);
        message_add_block(&message, form_field(&form, each));
    }
    arena_release(&arena);
    return message_finish_home(&message, user);
}

static void open_room(struct room_view *view, const char *bot, int players)
{
    *view = (struct room_view){.name = ":pizza: R&D lunch",
                               .guess_limit = ROOM_GUESSES_MAX,
                               .state = ROOM_LOBBY,
                               .game = 1,
                               .deadline = A_DEADLINE * INSTANT_SECOND,
                               .board_count = players,
                               .own_board = -1};
    snprintf(view->host, sizeof view->host, "%s", bot);
    for (int i = 0; i < players; i++) {
        snprintf(view->boards[i].user, sizeof view->boards[i].user, "%s", bot);
    }
}

/* Everyone but the first has used every guess, on a word that is nearly all yellow. */
static void fill_room(struct room_view *view, const char *bot)
{
    static const struct word ANSWER = {"least"};
    static const struct word MISS = {"stale"};
    open_room(view, bot, ROOM_PLAYERS_MAX);
    view->state = ROOM_PLAYING;
    view->answer = ANSWER;
    for (int i = 0; i < ROOM_PLAYERS_MAX; i++) {
        struct room_board *board = &view->boards[i];
        board->progress = i == 0 ? ROOM_WON : ROOM_LOST;
        board->row_count = ROOM_GUESSES_MAX;
        for (int row = 0; row < ROOM_GUESSES_MAX; row++) {
            struct word guess = i == 0 && row == ROOM_GUESSES_MAX - 1 ? ANSWER : MISS;
            board->rows[row] = (struct room_row){guess, marks_for(guess, ANSWER)};
        }
    }
}

json_t *sample_lobby(const char *bot)
{
    struct room_view view;
    open_room(&view, bot, 1);
    return public_card(&view, NO_ROOM_ID);
}

json_t *sample_largest_card(const char *bot)
{
    struct room_view view;
    fill_room(&view, bot);
    return public_card(&view, NO_ROOM_ID);
}

json_t *sample_largest_room_result(const char *bot)
{
    struct room_view view;
    fill_room(&view, bot);
    view.state = ROOM_FINISHED;
    view.ending = ROOM_ENDED_ALL_DONE;
    view.boards[0].rank = 1;
    return public_result(&view, NO_ROOM_ID);
}
