#include "server/game/wording/standings.h"

#include "core/golf/anonymous.h"
#include "core/shares/share.h"
#include "server/game/wording/text.h"

enum {
    WINNERS_IN_A_SENTENCE = 10,
    MENTIONS_PER_LINE = 40,
};

static const char CONTINUED[] = "The rest of the field is in the thread.";

static void describe_card(struct board *board, const struct card *card, int holes)
{
    board_add_player(board, card->user, card->name);
    for (int hole = 0; hole < holes; hole++) {
        if (hole < card->hole_count) {
            board_add_hole(board, card->scores[hole], !card->played[hole], card->dropped[hole]);
        } else {
            board_add_text(board, NULL);
        }
    }
    if (card->hole_count > 0) {
        int over = tally_to_par(card);
        board_add_number(board, card->net);
        board_add_figure(board, over, over == 0 ? "0" : board_printf(board, "%+d", over));
    }
}

void standings_describe_cards(struct board *board, const struct card *cards, size_t count,
                              bool whole)
{
    int holes = count > 0 ? cards[0].hole_count : 0; /* only those yet to play have fewer */
    board_add_column(board, "Player", CELL_PLAYERS, "#");
    for (int hole = 1; hole <= holes; hole++) {
        board_add_column(board, board_printf(board, "%d", hole), CELL_HOLE, NULL);
    }
    board_add_column(board, "Total", CELL_NUMBER, NULL);
    board_add_column(board, "To par", CELL_NUMBER, NULL);
    for (size_t i = 0; i < count; i++) {
        struct board_row *row = board_add_row(board, cards[i].rank);
        struct buffer sum = {0};
        (whole ? text_add_whole_card : text_add_card)(&sum, &cards[i]);
        row->remark = board_keep(board, &sum);
        row->won = cards[i].won;
        if (cards[i].rank == 0 && (i == 0 || cards[i - 1].rank > 0)) {
            row->heading = "Yet to play today";
        }
        describe_card(board, &cards[i], holes);
    }
}

const char *standings_note_drop(struct board *board, const struct round *round,
                                const struct card *card)
{
    int drop = round->format->scoring.drop;
    drop = drop < round->length ? drop : round->length - 1;
    if (drop <= 0 || card->scoring.drop > 0) {
        return NULL;
    }
    return drop == 1
               ? "Everyone's worst score will be dropped when the last hole is played."
               : board_printf(
                     board,
                     "Everyone's worst %d scores will be dropped when the last hole is played.",
                     drop);
}

void standings_add_cards(struct message *message, const struct round *round,
                         const struct card *cards, size_t count, bool as_lines)
{
    struct arena arena = {0};
    struct board board = {.arena = &arena};
    standings_describe_cards(&board, cards, count, false);
    board_draw_rows(message, &board, (struct board_view){.as_lines = as_lines});
    const char *note = count > 0 ? standings_note_drop(&board, round, cards) : NULL;
    if (note != NULL) {
        message_printf(message, LINE_SMALL, "%s", note);
    }
    arena_release(&arena);
}

static void add_best(struct message *message, const struct recap *recap)
{
    struct buffer *line = &message->line;
    if (recap->best == 1) {
        buffer_add(line, " Best: a hole in one 🎯 by ");
    } else {
        buffer_printf(line, " Best: %d, by ", recap->best);
    }
    if (recap->best_count > RECAP_NAMED_MAX) {
        text_add_count(line, recap->best_count, "player");
    }
    for (int i = 0; i < recap->best_count && recap->best_count <= RECAP_NAMED_MAX; i++) {
        text_add_separator(line, (size_t)i, (size_t)recap->best_count, "and");
        message_add_name(message, recap->best_shots[i]->name, recap->best_shots[i]->user);
    }
    buffer_add(line, recap->best == 1 ? "!" : ".");
}

void standings_add_recap(struct message *message, const struct recap *recap)
{
    if (recap == NULL) {
        return;
    }
    struct buffer *line = &message->line;
    text_add_puzzle(line, recap->puzzle);
    buffer_printf(line, ": %d played, average ", recap->played);
    text_add_hundredths(line, recap->average_hundredths);
    buffer_add(line, ".");
    if (recap->best == SCORE_FAILED) {
        buffer_add(line, " Nobody solved it.");
    } else {
        add_best(message, recap);
    }
    message_end_line(message, LINE_PLAIN);
}

void standings_add_morning(struct message *message, const struct tallied_round *open,
                           bool round_is_new, bool round_is_waiting)
{
    message->continued = CONTINUED;
    message_printf(message, LINE_MRKDWN, "⛳ *Round %d %s after hole %d of %d", open->round->number,
                   round_is_new ? "has begun!* Standings" : "standings*", open->closed_holes,
                   open->round->length);
    if (round_is_waiting && !open->round->format->weekly) {
        message_printf(message, LINE_MRKDWN,
                       "The round is waiting: I'll keep quiet until someone tees off on hole %d.",
                       open->closed_holes + 1);
    }
    standings_add_cards(message, open->round, open->cards, open->card_count, false);
}

static void add_total(struct buffer *line, const struct card *card)
{
    buffer_printf(line, " with %d, ", card->net);
    text_add_to_par(line, card);
}

static void add_mention(struct buffer *line, const char *user)
{
    if (anonymous_is(user)) {
        buffer_add(line, ANONYMOUS_NAME);
    } else {
        buffer_printf(line, "<@%s>", user);
    }
}

void standings_list_mention(struct message *message, const char *user, size_t index, size_t count)
{
    if (index > 0 && index % MENTIONS_PER_LINE == 0) {
        message_printf(message, LINE_MRKDWN, ",");
    } else {
        text_add_separator(&message->line, index, count, "and");
    }
    add_mention(&message->line, user);
}

/* The news comes first, or it would end up pages down the thread. */
static void add_crowd_of_winners(struct message *message, const struct card *cards, size_t winners)
{
    buffer_printf(&message->line, "%zu players share the win", winners);
    add_total(&message->line, cards);
    buffer_add(&message->line, ":");
    message_end_line(message, LINE_MRKDWN);
    for (size_t first = 0; first < winners; first += MENTIONS_PER_LINE) {
        for (size_t i = first; i < winners && i < first + MENTIONS_PER_LINE; i++) {
            buffer_add(&message->line, i > first ? " " : "");
            add_mention(&message->line, cards[i].user);
        }
        message_end_line(message, LINE_MRKDWN);
    }
}

static void add_winners(struct message *message, const struct card *cards, size_t count)
{
    size_t winners = 0;
    while (winners < count && cards[winners].won) {
        winners++;
    }
    if (winners > WINNERS_IN_A_SENTENCE) {
        add_crowd_of_winners(message, cards, winners);
    } else if (winners > 0) {
        for (size_t i = 0; i < winners; i++) {
            standings_list_mention(message, cards[i].user, i, winners);
        }
        buffer_add(&message->line, winners == 1 ? " wins" : " share the win");
        add_total(&message->line, cards);
        bool countback = winners < count && tally_won_on_countback(cards, &cards[winners]);
        buffer_add(&message->line, countback ? ", on countback." : ".");
        message_end_line(message, LINE_MRKDWN);
    }
}

void standings_add_result(struct message *message, const struct round *round,
                          const struct card *cards, size_t count)
{
    message->continued = CONTINUED;
    message_printf(message, LINE_MRKDWN, "🏆 *Round %d is in the clubhouse!*", round->number);
    add_winners(message, cards, count);
    standings_add_cards(message, round, cards, count, false);
}
