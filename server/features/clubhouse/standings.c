/* /wordle standings. */
#include "db/golf/shares.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/wording/text.h"

/* What the ranked cards leave for those yet to play, when there are any. */
enum {
    WAITING_BYTES = 700
};

bool standings_load(const struct game *game, struct live *live)
{
    const struct round *round = live_round(&game->timeline, game->now);
    if (round == NULL) {
        return false;
    }
    struct db *db = game->db;
    const struct submission *submissions = NULL;
    size_t count =
        db_submissions_read(db, db_submissions_request(db, game->channel.key), &submissions);
    struct card *cards = db_new(db, tally_player_count(submissions, count), sizeof *cards);
    *live = live_tally(&game->timeline, round, game->now, submissions, count, cards);
    return true;
}

static bool add_card(struct message *message, const struct card *card, size_t bytes)
{
    if (card->rank > 0) {
        buffer_printf(&message->line, "%d. ", card->rank);
    }
    text_add_name(&message->line, card->name, card->user);
    buffer_add(&message->line, " · ");
    text_add_card(&message->line, card);
    return message_end_item(message, bytes);
}

static void add_cards(struct message *message, const struct card *cards, size_t count, size_t bytes)
{
    size_t listed = 0;
    while (listed < count && add_card(message, &cards[listed], bytes)) {
        listed++;
    }
    if (listed < count) {
        message_printf(message, LINE_SMALL, "…and %zu more. `/wordle card` shows your own.",
                       count - listed);
    }
}

static void add_heading(struct message *message, const struct live *live)
{
    int number = live->round->number;
    int holes = live->round->format->holes;
    if (live_is_finished(live)) {
        message_printf(message, LINE_MRKDWN, "⛳ *Round %d is over*, with its result still to come",
                       number);
    } else {
        message_printf(message, LINE_MRKDWN, "⛳ *Round %d, live* %s hole %d of %d", number,
                       live->today_is_hole ? "on" : "after",
                       live->closed_holes + live->today_is_hole, holes);
    }
}

static void add_what_comes_next(struct message *message, const struct game *game,
                                const struct live *live)
{
    if (live_is_finished(live)) {
        message_printf(message, LINE_SMALL, "The next hole played starts round %d.",
                       live->round->number + 1);
    } else if (!format_plays_on(live->round->format, game_today(game))) {
        message_printf(message, LINE_SMALL, "Weekends are off, so today is no hole.");
    } else if (!live->today_is_hole) {
        message_printf(message, LINE_SMALL, "Everyone is yet to play today.");
    }
}

bool standings_answer(struct message *message, const struct question *question)
{
    const struct game *game = question->game;
    struct live live;
    if (!standings_load(game, &live)) {
        int played = game->timeline.announced_rounds;
        message_printf(message, LINE_MRKDWN,
                       "⛳ No round is open. The next hole played starts round %d.%s", played + 1,
                       played > 0 ? " `/wordle history` has the results so far." : "");
        return true;
    }
    size_t waiting = live.count - live.ranked_count;
    add_heading(message, &live);
    add_cards(message, live.cards, live.ranked_count,
              PAGE_LIST_BYTES_MAX - (waiting > 0 ? WAITING_BYTES : 0));
    if (waiting > 0) {
        message_printf(message, LINE_MRKDWN, "*Yet to play today*");
        add_cards(message, &live.cards[live.ranked_count], waiting, PAGE_LIST_BYTES_MAX);
    }
    add_what_comes_next(message, game, &live);
    return true;
}
