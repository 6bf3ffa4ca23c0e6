#include "server/game/wording/reply.h"

#include "server/game/wording/text.h"

const char *reply_reaction(int score)
{
    static const char *const EMOJI[] = {"one", "two", "three", "four", "five", "six", "x"};
    return EMOJI[score - 1];
}

static void add_opening(struct buffer *text, const struct reply *reply)
{
    buffer_printf(text, "⛳ *Round %d has begun!*", reply->round->number);
    if (reply->result_at != 0) {
        buffer_printf(text, " The result of round %d comes ", reply->round->number - 1);
        if (reply->result_is_overdue) {
            buffer_add(text, "shortly");
        } else {
            text_add_time(text, reply->result_at, true, reply->result_time.minute, reply->timezone);
        }
        buffer_add(text, ".");
    }
    buffer_add(text, "\n");
}

static void add_score(struct buffer *text, const struct reply *reply)
{
    static const struct {
        const char *before;
        const char *cheer;
    } WORDS[] = {{", an", " 🦅"}, {", a", " 🐦"}, {" for", ""},
                 {", a", ""},       {", a", ""},   {" (X/6), a", ""}};
    int score = reply->entry->score;
    if (score == 1) {
        buffer_printf(
            text,
            "🎯🎉 *A hole in one!* 🎉🎯\n<@%s> shot *1*%s, straight in from the tee. Applause, please!",
            reply->player, reply->entry->hard ? " in hard mode" : "");
        return;
    }
    buffer_printf(text, "<@%s> shot *%d*%s %s%s%s", reply->player, score, WORDS[score - 2].before,
                  tally_score_name(score), reply->entry->hard ? " in hard mode" : "",
                  WORDS[score - 2].cheer);
}

/* Two short lines, since one long one would wrap in mid-sum on a phone. */
static void add_progress(struct buffer *text, const struct reply *reply)
{
    const struct card *card = &reply->card;
    buffer_add(text, "\nCard: ");
    text_add_card(text, card);
    int missed = 0;
    for (int hole = 0; hole < card->hole_count; hole++) {
        missed += !card->played[hole];
    }
    if (missed > 0) {
        buffer_add(text, " · ");
        text_add_count(text, missed, "missed hole");
    }
    int holes = reply->round->length;
    buffer_printf(text, "\nRound %d, hole %d of %d · ", reply->round->number, card->hole_count,
                  holes);
    if (card->hole_count == holes) {
        buffer_add(text, "no holes");
    } else {
        text_add_count(text, holes - card->hole_count, "hole");
    }
    buffer_add(text, " left");
}

static void add_early(struct buffer *text, const struct reply *reply)
{
    buffer_add(text, "\nAn early tee time: it goes on the card when ");
    text_add_puzzle(text, reply->entry->puzzle);
    buffer_printf(text, " opens here.\nRound %d, hole %d of %d, as things stand",
                  reply->round->number, reply->card.hole_count, reply->round->length);
}

void reply_add(struct buffer *text, const struct reply *reply)
{
    buffer_add(text, text->length > 0 ? "\n\n" : "");
    if (reply->opens_round) {
        add_opening(text, reply);
    }
    add_score(text, reply);
    if (reply->replaces) {
        buffer_add(text, "\nThis share came first, so it replaces the later one.");
    }
    if (reply->after_result) {
        buffer_add(text, "\nI only got this ");
        text_add_puzzle(text, reply->entry->puzzle);
        buffer_add(text, " after the result. It was sent in time, so it counts.");
    } else if (reply->late) {
        buffer_add(text, "\nA late finish: it counts for yesterday's ");
        text_add_puzzle(text, reply->entry->puzzle);
        buffer_add(text, ".");
    }
    if (reply->early) {
        add_early(text, reply);
    } else {
        add_progress(text, reply);
    }
}
