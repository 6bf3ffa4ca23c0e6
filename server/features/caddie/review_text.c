#include "server/features/caddie/review_text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

/* Another list of answers would move a verdict by about a tenth, so less goes without remark. */
static const double WORTH_A_REMARK = 0.25;

struct word review_text_capitals(struct word word)
{
    for (int i = 0; i < WORD_LENGTH; i++) {
        word.letters[i] = (char)toupper(word.letters[i]);
    }
    return word;
}

void review_text_add_squares(struct buffer *text, struct marks marks)
{
    static const char *const SQUARES[] = {
        [MARK_MISS] = "⬛", [MARK_PRESENT] = "🟨", [MARK_HIT] = "🟩"};
    for (int i = 0; i < WORD_LENGTH; i++) {
        buffer_add(text, SQUARES[marks.at[i]]);
    }
}

static const char *beside_usual(int left, int usual)
{
    if (left > 2 * usual) {
        return "many more than usual";
    }
    if (2 * left < usual) {
        return "far fewer than usual";
    }
    if (10 * abs(left - usual) <= usual) {
        return "about usual";
    }
    return left > usual ? "a few more than usual" : "fewer than usual";
}

static void add_left(struct buffer *text, int left)
{
    if (left >= 1000) {
        buffer_printf(text, " %d,%03d", left / 1000, left % 1000);
    } else {
        buffer_printf(text, " %d", left);
    }
}

static void add_row(struct buffer *text, const struct review *review, int index,
                    enum review_reader reader)
{
    const struct review_row *row = &review->rows[index];
    bool won = review->solved && index == review->count - 1;
    if (reader != FOR_CHANNEL) {
        buffer_printf(text, reader == FOR_PLAYER ? "`%s` " : "%s ",
                      review_text_capitals(row->word).letters);
    }
    review_text_add_squares(text, row->marks);
    if (!won) {
        add_left(text, row->left);
    }
    if (!won && index == 0) {
        buffer_printf(text, " word%s left, %s for this opener", row->left == 1 ? "" : "s",
                      beside_usual(row->left, review->usually_left));
    } else if (!won) {
        buffer_add(text, " left");
    }
    if (row->strokes_lost >= WORTH_A_REMARK) {
        bool named = reader != FOR_CHANNEL && row->best.letters[0] != '\0';
        buffer_printf(text, " %s%s was the better shot, by %.1f", won ? "" : "· ",
                      named ? review_text_capitals(row->best).letters : "another word",
                      round(10 * row->strokes_lost) / 10);
    }
    buffer_add(text, "\n");
}

static void add_totals(struct buffer *text, const struct review *review, const char *player)
{
    double expected = round(10 * review->expected);
    double lost = round(10 * review->strokes_lost);
    /* Luck takes up the rounding, so that the figures shown add up to the score. */
    double luck = review->solved ? expected + lost - 10 * review->count : round(10 * review->luck);
    buffer_printf(text, "From that tee shot, best play averages %.1f. %s gave up ", expected / 10,
                  player);
    if (lost > 0) {
        buffer_printf(text, "%.1f, and ", lost / 10);
    } else {
        buffer_add(text, "nothing, and ");
    }
    if (luck == 0) {
        buffer_add(text, "luck played no part.");
    } else if (luck < 0) {
        buffer_printf(text, "bad luck cost %.1f.", -luck / 10);
    } else {
        buffer_printf(text, luck <= lost ? "luck gave %.1f back." : "luck saved %.1f.", luck / 10);
    }
}

void review_text_add(struct buffer *text, const struct review *review, enum review_reader reader)
{
    for (int i = 0; i < review->count; i++) {
        add_row(text, review, i, reader);
    }
    if (review->solved && review->count == 1) {
        buffer_add(text, "A hole in one! A caddie has nothing to add.");
    } else {
        add_totals(text, review, reader == FOR_CHANNEL ? "They" : "You");
    }
}
