/* The post's facts are its `round`, and whether it opens with a `recap`. */
#include "server/game/result.h"

#include "db/golf/rounds.h"
#include "server/game/hooks.h"
#include "server/game/story.h"
#include "server/game/wording/standings.h"
#include "server/outbox/post.h"

static json_t *write_pages(struct game *game, const struct tallied_round *result,
                           const struct recap *recap, const json_t *facts, bool with_story)
{
    struct message message = {0};
    standings_add_recap(&message, recap);
    standings_add_result(&message, result->round, result->cards, result->card_count);
    if (with_story) {
        story_tell(&message, game, result);
    }
    for (const struct game_hooks *const *hooks = game_hooks(); *hooks != NULL; hooks++) {
        if ((*hooks)->add_to_result != NULL) {
            (*hooks)->add_to_result(&message, game, result, facts);
        }
    }
    return message_finish_pages(&message);
}

static const struct job_kind *find_follow_up(void)
{
    for (const struct game_hooks *const *hooks = game_hooks(); *hooks != NULL; hooks++) {
        if ((*hooks)->result_follow_up != NULL) {
            return (*hooks)->result_follow_up;
        }
    }
    return NULL;
}

void result_post(struct game *game, const struct tallied_round *result, const struct recap *recap)
{
    int number = result->round->number;
    json_t *facts = json_pack("{s:i, s:b}", "round", number, "recap", recap != NULL);
    for (const struct game_hooks *const *hooks = game_hooks(); *hooks != NULL; hooks++) {
        if ((*hooks)->begin_result != NULL) {
            (*hooks)->begin_result(game, facts);
        }
    }
    json_t *pages = write_pages(game, result, recap, facts, true); /* features count it even so */
    if (result->card_count == 0) {
        json_decref(pages);
        json_decref(facts);
        return;
    }
    post_enqueue(game->db, game->channel.key,
                 (struct post){
                     .event_type = "round_finished",
                     .subject = db_printf(game->db, "result:%d", number),
                     .pages = pages,
                     .keep = true,
                     .facts = facts,
                     .follow_up_kind = find_follow_up(),
                     .follow_up = json_pack("{s:i}", "round", number),
                 },
                 game->now.instant);
}

static struct recap recap_last_hole(struct db *db, const struct result *result)
{
    int hole = result->round.hole_count - 1;
    struct submission *shots = db_new(db, result->card_count, sizeof *shots);
    size_t count = 0;
    for (size_t i = 0; i < result->card_count; i++) {
        const struct card *card = &result->cards[i];
        if (card->played[hole]) {
            shots[count++] = (struct submission){.user = card->user,
                                                 .name = card->name,
                                                 .puzzle = result->round.holes[hole],
                                                 .score = card->scores[hole]};
        }
    }
    return recap_of(result->round.holes[hole], shots, count);
}

json_t *result_rewrite(struct game *game, const json_t *facts)
{
    struct result stored;
    if (!db_result_read(game->db, game->channel.key, (int)json_int_at(facts, "round"), &stored)) {
        return NULL;
    }
    struct tallied_round result = {
        .round = &stored.round,
        .closed_holes = stored.round.hole_count,
        .finished = true,
        .announcement = &stored.announcement,
        .cards = stored.cards,
        .card_count = stored.card_count,
    };
    struct recap recap = recap_last_hole(game->db, &stored);
    return write_pages(game, &result, json_true_at(facts, "recap") ? &recap : NULL, facts, false);
}
