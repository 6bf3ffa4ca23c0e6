/* /wordle card. */
#include <string.h>

#include "core/golf/earlier.h"
#include "db/golf/records.h"
#include "db/golf/shares.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/wording/text.h"
#include "server/inbound/feature.h"
#include "server/slack/fields.h"

bool card_add_early(struct message *message, const struct game *game, const char *player)
{
    const struct submission *early = NULL;
    size_t count = standings_load_early(game, player, &early);
    for (size_t i = 0; i < count; i++) {
        const struct round *round = timeline_round_of(&game->timeline, early[i].puzzle);
        buffer_printf(&message->line, "*%s/6* for ", text_score(early[i].score));
        text_add_puzzle(&message->line, early[i].puzzle);
        buffer_add(&message->line, " is waiting for its day");
        if (round != NULL) {
            buffer_printf(&message->line, ": round %d, hole %d as things stand", round->number,
                          round_hole_index(round, early[i].puzzle) + 1);
        }
        message_printf(message, LINE_MRKDWN, ".");
    }
    return count > 0;
}

static void add_hole(struct message *message, const struct live *live, const struct card *card,
                     int hole, int today)
{
    int day = live->round->holes[hole];
    int score = card->scores[hole];
    buffer_printf(&message->line, "Hole %d · %.3s ", hole + 1, calendar_weekday_name(day));
    text_add_date(&message->line, day, today);
    message_printf(message, LINE_MRKDWN,
                   card->dropped[hole] ? " · ~%d~%s, %s, dropped" : " · *%d*%s, %s", score,
                   card->played[hole] && score == SCORE_FAILED ? " (X/6)" : "",
                   card->played[hole] ? tally_score_name(score) : "missed");
}

static bool is_tied(const struct live *live, const struct card *card)
{
    size_t equals = 0;
    for (size_t i = 0; i < live->ranked_count; i++) {
        equals += live->cards[i].rank == card->rank;
    }
    return equals > 1;
}

static void add_total(struct message *message, const struct live *live, const struct card *card)
{
    buffer_printf(&message->line, "Total *%d*, ", card->net);
    text_add_to_par(&message->line, card);
    if (card->rank > 0) {
        buffer_printf(&message->line, " · %s %d of %zu%s",
                      is_tied(live, card) ? "Tied in place" : "Place", card->rank,
                      live->ranked_count,
                      live->ranked_count < live->count ? " who played today" : "");
    }
    int left = live->round->length - card->hole_count;
    if (left > 0) {
        buffer_add(&message->line, " · ");
        text_add_count(&message->line, left, "hole");
        buffer_add(&message->line, " to play");
    }
    message_end_line(message, LINE_MRKDWN);
}

static void add_live_card(struct message *message, const struct live *live, const struct card *card,
                          int today)
{
    message_printf(message, LINE_MRKDWN, "*Round %d*", live->round->number);
    for (int hole = 0; hole < card->hole_count; hole++) {
        add_hole(message, live, card, hole, today);
    }
    if (card->rank == 0) {
        message_printf(message, LINE_MRKDWN, "Hole %d · today · yet to play", card->hole_count + 1);
    }
    add_total(message, live, card);
}

static void add_last_card(struct message *message, const struct game *game, const char *player)
{
    struct past_card past;
    if (db_last_card(game->db, game->channel.key, player, &past)) {
        buffer_printf(&message->line,
                      round_is_earlier(past.round) ? "Last card, in an imported round: "
                                                   : "Last card, in round %d: ",
                      past.round);
        text_add_card(&message->line, &past.card);
        message_printf(message, LINE_MRKDWN, "%s", past.won ? ", a win 🏆" : "");
    }
}

void card_add_lines(struct message *message, const struct game *game, const char *player)
{
    struct live live;
    bool loaded = standings_load(game, &live);
    const struct card *card = loaded ? live_card_of(&live, player) : NULL;
    if (card != NULL) {
        add_live_card(message, &live, card, game_today(game));
    }
    if (card_add_early(message, game, player) || card != NULL) {
        return;
    }
    if (loaded &&
        tally_disqualification(
            live.round,
            db_player_read(db_player_request(game->db, game->channel.key, player)).disqualified) !=
            NULL) {
        message_printf(message, LINE_MRKDWN, "Disqualified from round %d.", live.round->number);
    } else if (loaded && !live.finished) {
        message_printf(message, LINE_MRKDWN,
                       "No card in round %d yet: a share is all it takes to join.",
                       live.round->number);
    } else {
        message_printf(message, LINE_MRKDWN, "No round is open.");
    }
    add_last_card(message, game, player);
}

bool card_answer(struct message *message, const struct question *question)
{
    if (!slack_is_id(question->argument)) {
        return false;
    }
    show_add_title(message, question, question->argument, "⛳", "card");
    card_add_lines(message, question->game, question->argument);
    bool own = !question->in_public && strcmp(question->argument, question->asker) == 0;
    for (const struct feature *const *feature = features(); own && *feature != NULL; feature++) {
        if ((*feature)->add_to_own_card != NULL) {
            (*feature)->add_to_own_card(message, question->game, question->asker);
        }
    }
    return true;
}
