#include "server/scorecard/scorecard.h"

#include "core/shares/share.h"

static bool read_holes(const json_t *object, int hole_count, struct scorecard_player *player,
                       GError **error)
{
    const json_t *scores = json_object_get(object, "scores");
    const json_t *missed = json_object_get(object, "missed");
    if (json_array_size(scores) != (size_t)hole_count ||
        json_array_size(missed) != (size_t)hole_count) {
        return input_refuse(error,
                            "scores and missed must be lists with one entry for each puzzle");
    }
    for (size_t i = 0; i < (size_t)hole_count; i++) {
        if (!input_number(json_array_get(scores, i), "each score", 1, SCORE_FAILED,
                          &player->scores[i], error)) {
            return false;
        }
        const json_t *flag = json_array_get(missed, i);
        if (!json_is_boolean(flag)) {
            return input_refuse(error, "missed must hold only true and false");
        }
        player->missed[i] = json_is_true(flag);
        if (player->missed[i] && player->scores[i] != SCORE_FAILED) {
            return input_refuse(error, "a missed hole must score %d", SCORE_FAILED);
        }
        player->dropped[i] = json_is_true(json_array_get(json_object_get(object, "dropped"), i));
        player->total += player->scores[i];
    }
    return true;
}

static bool read_player(const json_t *object, int hole_count, int rank_above,
                        struct scorecard_player *player, GError **error)
{
    if (!json_is_object(object)) {
        return input_refuse(error, "must be an object");
    }
    if (!input_number(json_object_get(object, "rank"), "rank", rank_above, INPUT_LARGEST_COUNT,
                      &player->rank, error) ||
        !input_name(json_object_get(object, "name"), "name", player->name, error) ||
        !read_holes(object, hole_count, player, error)) {
        return false;
    }
    if (json_integer_value(json_object_get(object, "total")) != player->total) {
        return input_refuse(error, "total must be the sum of the scores, %d", player->total);
    }
    return true;
}

static void list_player(struct scorecard *card, const struct scorecard_player *player, size_t index)
{
    if (index != (size_t)card->player_count ||
        (index >= SCORECARD_USUAL_PLAYERS && player->rank != card->players[index - 1].rank)) {
        return;
    }
    if (index < SCORECARD_MAX_PLAYERS) {
        card->players[card->player_count++] = *player;
        return;
    }
    while (card->player_count > 0 && card->players[card->player_count - 1].rank == player->rank) {
        card->player_count--;
    }
}

static bool read_players(const json_t *players, struct scorecard *card, GError **error)
{
    if (json_array_size(players) == 0) {
        return input_refuse(error, "players must be a list of at least one player");
    }
    int rank_above = 1;
    for (size_t i = 0; i < json_array_size(players); i++) {
        struct scorecard_player player = {0};
        if (!read_player(json_array_get(players, i), card->hole_count, rank_above, &player,
                         error)) {
            g_prefix_error(error, "players[%zu]: ", i);
            return false;
        }
        rank_above = player.rank;
        list_player(card, &player, i);
    }
    card->more += (int)json_array_size(players) - card->player_count;
    return true;
}

static bool read_puzzles(const json_t *puzzles, struct scorecard *card, GError **error)
{
    size_t count = json_array_size(puzzles);
    if (count < 1 || count > SCORECARD_MAX_HOLES) {
        return input_refuse(error, "puzzles must be a list of 1 to %d numbers",
                            SCORECARD_MAX_HOLES);
    }
    card->hole_count = (int)count;
    for (size_t i = 0; i < count; i++) {
        if (!input_number(json_array_get(puzzles, i), "each puzzle", 0, PUZZLE_MAX,
                          &card->puzzles[i], error)) {
            return false;
        }
    }
    return true;
}

bool scorecard_read(const json_t *object, struct scorecard *card, GError **error)
{
    *card = (struct scorecard){0};
    if (!json_is_object(object)) {
        return input_refuse(error, "the input must be a JSON object");
    }
    card->countback = json_is_true(json_object_get(object, "countback"));
    const json_t *more = json_object_get(object, "more");
    return input_number(json_object_get(object, "round"), "round", 1, INPUT_LARGEST_COUNT,
                        &card->round, error) &&
           (more == NULL ||
            input_number(more, "more", 0, INPUT_LARGEST_COUNT, &card->more, error)) &&
           read_puzzles(json_object_get(object, "puzzles"), card, error) &&
           read_players(json_object_get(object, "players"), card, error);
}
