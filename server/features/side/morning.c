#include "server/features/side/side.h"

#include "db/side/scores.h"
#include "server/game/game.h"
#include "server/game/wording/text.h"
#include "server/outbox/post.h"

enum {
    NAMED_MAX = 3
};

bool side_has_mornings(const struct game *game)
{
    return side_names_have_any(&game->channel.options.games);
}

/* The first day that this morning covers; or 0, if it has not come, or its lines are done. */
static int take_morning(struct game *game)
{
    struct wall_time now = timeline_time_at(&game->timeline, game->now);
    const struct format *format = game_format(game);
    if (!side_has_mornings(game) || now.minute < game->channel.options.morning ||
        !timeline_plays_on(&game->timeline, format, now.day) ||
        !db_side_take_morning(game->db, game->channel.key, now.day)) {
        return 0;
    }
    int first = now.day - 1;
    while (!timeline_plays_on(&game->timeline, format, first)) {
        first--;
    }
    return first;
}

static struct side_scores read_scores(const struct game *game, int first, int today)
{
    return first == 0 ? (struct side_scores){0}
                      : db_side_latest_day(game->db, game->channel.key,
                                           &game->channel.options.games, first, today - 1);
}

static struct side_scores take_scores(struct game *game)
{
    return read_scores(game, take_morning(game), game_today(game));
}

static void add_best(struct message *message, const struct side_score *const *best, size_t count)
{
    struct buffer *line = &message->line;
    if (side_is_loss(best[0]->game, best[0]->score)) {
        buffer_add(line, "and nobody solved it");
        return;
    }
    buffer_add(line, "best ");
    side_add_score(line, best[0]->game, best[0]->score);
    if (count > NAMED_MAX) {
        buffer_printf(line, " by %zu players", count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        buffer_add(line, i == 0 ? " by " : "");
        text_add_separator(line, i, count, "and");
        message_add_name(message, best[i]->name, best[i]->player);
    }
}

static void add_line(struct message *message, const struct side_game *side,
                     struct side_scores scores, int today)
{
    const struct side_score *best[NAMED_MAX];
    size_t played = 0;
    size_t tied = 0;
    for (const struct side_score *each = scores.list; each < scores.list + scores.count; each++) {
        played += each->game == side;
        if (each->game == side && (tied == 0 || each->score == best[0]->score) &&
            tied++ < NAMED_MAX) {
            best[tied - 1] = each;
        }
    }
    if (tied == 0) {
        return;
    }
    if (best[0]->day == today - 1) {
        buffer_printf(&message->line, "%s %s yesterday", side->emoji, side->title);
    } else {
        buffer_printf(&message->line, "%s ", side->emoji);
        side_add_puzzle(&message->line, side, best[0]->day, today);
    }
    buffer_printf(&message->line, ": %zu played, ", played);
    add_best(message, best, tied);
    message_printf(message, LINE_PLAIN, ".");
}

static void add_lines(struct message *message, struct side_scores scores, int today)
{
    message_end_block(message);
    for (size_t i = 0; i < SIDE_GAME_COUNT; i++) {
        add_line(message, &SIDE_GAMES[i], scores, today);
    }
}

void side_add_to_morning(struct message *message, struct game *game)
{
    struct side_scores scores = take_scores(game);
    if (scores.count > 0) {
        add_lines(message, scores, game_today(game));
    }
}

void side_begin_result(struct game *game, json_t *facts)
{
    json_object_update_new(facts, json_pack("{s:i, s:i}", "side_first", take_morning(game),
                                            "side_today", game_today(game)));
}

void side_add_to_result(struct message *message, struct game *game,
                        const struct tallied_round *result, const json_t *facts)
{
    (void)result;
    int today = (int)json_int_at(facts, "side_today");
    struct side_scores scores = read_scores(game, (int)json_int_at(facts, "side_first"), today);
    if (scores.count > 0) {
        add_lines(message, scores, today);
    }
}

/* A share that wakes a quiet channel in the afternoon gets a reaction, and no post. */
static bool was_played_by_morning(const struct game *game, struct side_scores scores)
{
    int64_t first = INT64_MAX;
    for (size_t i = 0; i < scores.count; i++) {
        first = scores.list[i].sent_at < first ? scores.list[i].sent_at : first;
    }
    return scores.count > 0 &&
           first < game_instant(game, game_today(game), game->channel.options.morning);
}

void side_post_alone(struct game *game)
{
    struct side_scores scores = take_scores(game);
    if (!was_played_by_morning(game, scores)) {
        return;
    }
    struct message message = {0};
    add_lines(&message, scores, game_today(game));
    post_enqueue(game->db, game->channel.key,
                 (struct post){
                     .event_type = "side_games_posted",
                     .subject = db_printf(game->db, "side:%d", game_today(game)),
                     .expires_at = expiry_of_morning(game),
                     .pages = message_finish_pages(&message),
                 },
                 game->now.instant);
}
