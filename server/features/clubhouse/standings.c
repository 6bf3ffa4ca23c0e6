/* /wordle standings. */
#include <string.h>

#include "db/golf/shares.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/wording/standings.h"
#include "server/game/wording/text.h"

/* What the ranked cards leave for those yet to play, when there are any. */
enum {
    WAITING_BYTES = 700,
    EARLY_NAMED_MAX = 10,
};

bool standings_load(const struct game *game, struct live *live)
{
    const struct round *round = live_round(&game->timeline, game->now);
    if (round == NULL) {
        return false;
    }
    struct db *db = game->db;
    const struct submission *submissions = NULL;
    size_t count = db_submissions_read(db_arena(db), db_submissions_request(db, game->channel.key),
                                       &submissions);
    struct card *cards = db_new(db, tally_player_count(submissions, count), sizeof *cards);
    *live = live_tally(&game->timeline, round, game->now, submissions, count, cards);
    return true;
}

size_t standings_load_early(const struct game *game, const char *player,
                            const struct submission **early)
{
    const struct timeline *timeline = &game->timeline;
    int today = game_today(game);
    if (timeline->day_count == 0 || timeline->days[timeline->day_count - 1] <= today) {
        return 0;
    }
    const struct submission *all = NULL;
    size_t count = db_submissions_read(db_arena(game->db),
                                       db_submissions_request(game->db, game->channel.key), &all);
    struct submission *chosen = db_new(game->db, count, sizeof *chosen);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (all[i].puzzle > today && !periods_have(all[i].disqualified, all[i].puzzle) &&
            (player == NULL || strcmp(all[i].user, player) == 0)) {
            chosen[found++] = all[i];
        }
    }
    *early = chosen;
    return found;
}

static void add_early(struct message *message, const struct game *game)
{
    const struct submission *early = NULL;
    size_t count = standings_load_early(game, NULL, &early);
    if (count == 0) {
        return;
    }
    buffer_add(&message->line, "Waiting for ");
    text_add_puzzle(&message->line, early[0].puzzle);
    buffer_add(&message->line, " to open here:");
    for (size_t i = 0; i < count && i < EARLY_NAMED_MAX; i++) {
        buffer_add(&message->line, i > 0 ? ", " : " ");
        message_add_name(message, early[i].name, early[i].user);
        buffer_printf(&message->line, " %s/6", text_score(early[i].score));
    }
    if (count > EARLY_NAMED_MAX) {
        buffer_printf(&message->line, " and %zu more", count - EARLY_NAMED_MAX);
    }
    message_end_line(message, LINE_PLAIN);
}

static void add_page_of_cards(struct message *message, const struct card *cards, size_t count,
                              size_t bytes)
{
    for (size_t listed = 0; listed < count; listed++) {
        standings_write_card(message, &cards[listed]);
        if (!message_end_item(message, bytes)) {
            message_printf(message, LINE_SMALL, "…and %zu more. `/wordle card` shows your own.",
                           count - listed);
            return;
        }
    }
}

static void add_private_list(struct message *message, const struct live *live)
{
    size_t waiting = live->count - live->ranked_count;
    add_page_of_cards(message, live->cards, live->ranked_count,
                      PAGE_LIST_BYTES_MAX - (waiting > 0 ? WAITING_BYTES : 0));
    if (waiting > 0) {
        message_printf(message, LINE_MRKDWN, "*Yet to play today*");
        add_page_of_cards(message, &live->cards[live->ranked_count], waiting, PAGE_LIST_BYTES_MAX);
    }
}

static void add_heading(struct message *message, const struct live *live)
{
    int number = live->round->number;
    int holes = live->round->length;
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
    } else if (timeline_is_day_off(&game->timeline, game_today(game))) {
        message_printf(message, LINE_SMALL, "Today is a day off here, so it is no hole.");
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
        add_early(message, game);
        return true;
    }
    add_heading(message, &live);
    if (question->in_public) {
        standings_add_cards(message, live.cards, live.count);
    } else {
        add_private_list(message, &live);
    }
    add_early(message, game);
    add_what_comes_next(message, game, &live);
    return true;
}
