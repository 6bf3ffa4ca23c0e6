#include "server/features/caddie/wording.h"

#include <math.h>
#include <string.h>

#include "server/features/caddie/review_text.h"
#include "server/game/wording/text.h"

static void add_share(struct buffer *text, const struct share *share)
{
    buffer_printf(text, "your %s/6 for ", text_score(share->score));
    text_add_puzzle(text, share->puzzle);
}

static void add_words_needed(struct buffer *text, const struct share *share)
{
    if (share->score == SCORE_FAILED) {
        buffer_add(text, "your six guesses in order, and then the answer");
    } else if (share->score == 1) {
        buffer_add(text, "your one guess");
    } else {
        buffer_printf(text, "your %d guesses in order, ending with the answer", share->score);
    }
}

static void explain_misfit(struct buffer *text, const struct caddie_request *request)
{
    int row = request->misfit.row;
    struct word guess = review_text_capitals(request->typed.words[row]);
    if (request->misfit.kind == MISFIT_COUNT) {
        buffer_add(text, "I got ");
        text_add_count(text, request->typed.count, "word");
        buffer_add(text, ". To review ");
        add_share(text, &request->share);
        buffer_add(text, ", I need ");
        add_words_needed(text, &request->share);
        buffer_add(text, ".");
    } else if (request->misfit.kind == MISFIT_NO_ANSWER) {
        buffer_add(text, "What was the answer? That one got away from you, so give me your six "
                         "guesses again with the answer after them.");
    } else if (request->misfit.kind == MISFIT_SOLVED_EARLY) {
        buffer_printf(text, "Your last word, %s, is the answer, so it can't also be guess %d of ",
                      guess.letters, row + 1);
        add_share(text, &request->share);
        buffer_add(text, ".");
    } else {
        buffer_printf(text, "%s doesn't fit row %d of ", guess.letters, row + 1);
        add_share(text, &request->share);
        buffer_add(text, ". That row is ");
        review_text_add_squares(text, grid_marks(&request->share.grid, row));
        buffer_printf(text, ", but if the answer is %s, %s gets ",
                      review_text_capitals(request->game.answer).letters, guess.letters);
        review_text_add_squares(text, marks_for(request->typed.words[row], request->game.answer));
        buffer_add(text, ".");
    }
}

void caddie_explain(struct buffer *text, const struct caddie_request *request)
{
    if (request->state == REQUEST_MISFIT) {
        explain_misfit(text, request);
    } else if (request->state == REQUEST_NOT_UNDERSTOOD) {
        buffer_printf(text,
                      "I can't read “%s” as a guess or a day. A guess is five letters, A to Z.",
                      request->typed.rest);
    } else if (request->state == REQUEST_DAY_IN_DOUBT) {
        buffer_printf(text, "“%s” could be more than one day. Please write it as in “2 Jan”.",
                      request->typed.rest);
    } else if (request->state == REQUEST_READY) {
        buffer_add(text, "The caddie is busy with other players. Please ask again in a moment.");
    } else if (request->puzzle == LATEST_PUZZLE) {
        buffer_add(text, "The caddie reviews a game that you have shared, and I have none of yours "
                         "yet. Paste your Wordle share in the channel first.");
    } else {
        buffer_add(text, "I have no score of yours for ");
        text_add_puzzle(text, request->puzzle);
        buffer_add(text, ", so there is nothing to review.");
    }
}

void caddie_add_invitation(struct message *message, const struct share *share)
{
    buffer_add(&message->line, "The caddie can tell you what each guess cost in ");
    add_share(&message->line, share);
    buffer_add(&message->line, ", and how much was luck. It needs ");
    add_words_needed(&message->line, share);
    message_printf(message, LINE_MRKDWN, ". Nobody else sees them, and they are not kept.");
    for (size_t row = 0; row < strlen(share->grid.digits) / WORD_LENGTH; row++) {
        review_text_add_squares(&message->line, grid_marks(&share->grid, (int)row));
        message_end_line(message, LINE_MRKDWN);
    }
}

void caddie_add_review(struct message *message, const struct caddie_request *request)
{
    buffer_add(&message->line, "⛳ *The caddie on ");
    if (request->in_room) {
        buffer_add(&message->line, "your game");
    } else {
        add_share(&message->line, &request->share);
    }
    message_printf(message, LINE_MRKDWN, "*%s", request->game.hard ? ", in hard mode" : "");
    review_text_add(&message->line, &request->review, FOR_PLAYER);
    message_end_line(message, LINE_MRKDWN);
    if (!request->in_room) {
        buffer_add(&message->line, "These are estimates, since my word list is not the Times'.");
        if (request->can_post) {
            buffer_printf(&message->line,
                          " " SHOW_BUTTON_LABEL " posts the squares and numbers in <#%s>, without "
                          "the words.",
                          request->channel);
        }
        message_end_line(message, LINE_HINT);
    }
}

static struct review_totals mean_of(const struct review_totals *totals, size_t count)
{
    double lost = 0;
    double luck = 0;
    for (size_t i = 0; i < count; i++) {
        lost += totals[i].lost;
        luck += totals[i].luck;
    }
    return (struct review_totals){(int)lround(lost / (double)count),
                                  (int)lround(luck / (double)count)};
}

void caddie_add_trend(struct message *message, const struct review_totals *totals, size_t count)
{
    size_t recent = count < TREND_REVIEWS ? count : TREND_REVIEWS;
    struct review_totals mean = mean_of(totals, recent);
    if (recent == 1) {
        buffer_printf(&message->line, "In the caddie's one review you gave up *%.2f* strokes",
                      mean.lost / 100.0);
    } else {
        buffer_printf(&message->line,
                      "In the caddie's last %zu reviews you gave up *%.2f* strokes a game", recent,
                      mean.lost / 100.0);
    }
    if (count > recent) {
        buffer_printf(&message->line, " (%.2f in the %zu before)",
                      mean_of(&totals[recent], count - recent).lost / 100.0, count - recent);
    }
    message_printf(message, LINE_MRKDWN, ", and %s *%.2f*. Only you see this line.",
                   mean.luck < 0 ? "bad luck cost" : "luck saved", fabs(mean.luck / 100.0));
}
