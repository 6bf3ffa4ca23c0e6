#include "server/features/side/side.h"

#include "db/side/scores.h"
#include "server/game/side_clock.h"
#include "server/game/wording/side.h"
#include "server/game/wording/text.h"
#include "server/outbox/post.h"

enum {
    PLAYERS_MIN = 2,
    NAMED_MAX = 3,
    LINES_MAX = 6, /* of more, the least played go in the thread */
};

/* The puzzles that get a line, each with its scores. */
struct puzzles {
    struct side_scores list[2 * SIDE_GAME_COUNT];
    size_t count;
};

bool side_has_mornings(const struct game *game)
{
    return side_names_have_any(&game->channel.options.games);
}

static int last_finished(const struct game *game, int open, int lag)
{
    int day = open - 1;
    while (!timeline_plays_on(&game->timeline, game_format(game), day + lag)) {
        day--;
    }
    return day;
}

/* None, if this morning has not come, or its lines are done. */
static struct side_days take_morning(struct game *game)
{
    struct wall_time now = timeline_time_at(&game->timeline, game->now);
    if (!side_has_mornings(game) || now.minute < game->channel.options.morning ||
        !timeline_plays_on(&game->timeline, game_format(game), now.day)) {
        return (struct side_days){0};
    }
    int lag = side_linkedin_lag(game);
    /* As of the morning time, or a late post would pass over a puzzle. */
    int linkedin = last_finished(game, side_linkedin_day(game, game->channel.options.morning), lag);
    struct side_days days = {last_finished(game, now.day, 0), linkedin,
                             last_finished(game, linkedin, lag)};
    return db_side_take_morning(game->db, game->channel.key, now.day, days);
}

static struct puzzles read_puzzles(const struct game *game, struct side_days days)
{
    struct db_rows *rows[2 * SIDE_GAME_COUNT];
    size_t asked = 0;
    for (const struct side_game *side = SIDE_GAMES; side < SIDE_GAMES + SIDE_GAME_COUNT; side++) {
        const int its_days[] = {side->on_linkedin ? days.linkedin_before : 0,
                                side->on_linkedin ? days.linkedin : days.own};
        for (size_t i = 0; i < 2; i++) {
            if (its_days[i] != 0 && side_names_have(&game->channel.options.games, side)) {
                rows[asked++] = db_side_day_request(game->db, game->channel.key, side, its_days[i]);
            }
        }
    }
    struct puzzles puzzles = {0};
    for (size_t i = 0; i < asked; i++) {
        puzzles.list[puzzles.count] = db_side_read_all(rows[i]);
        puzzles.count += puzzles.list[puzzles.count].count >= PLAYERS_MIN;
    }
    return puzzles;
}

static void add_best(struct message *message, struct side_scores scores)
{
    struct buffer *line = &message->line;
    const struct side_score *best = scores.list;
    if (side_is_loss(best->game, best->score)) {
        buffer_add(line, "and nobody solved it");
        return;
    }
    size_t tied = 1;
    while (tied < scores.count && best[tied].score == best->score) {
        tied++;
    }
    buffer_add(line, "best ");
    side_add_score(line, best->game, best->score);
    buffer_add(line, " by ");
    if (tied > NAMED_MAX) {
        buffer_printf(line, "%zu players", tied);
        return;
    }
    for (size_t i = 0; i < tied; i++) {
        text_add_separator(line, i, tied, "and");
        message_add_name(message, best[i].name, best[i].player);
    }
}

static void add_line(struct message *message, struct side_scores scores, int today)
{
    const struct side_game *side = scores.list->game;
    bool yesterday = scores.list->day == today - 1;
    buffer_printf(&message->line, "%s %s %s", side->emoji, side->title,
                  yesterday ? "yesterday" : "for ");
    if (!yesterday) {
        text_add_date(&message->line, scores.list->day, today);
    }
    buffer_printf(&message->line, ": %zu played, ", scores.count);
    add_best(message, scores);
    message_printf(message, LINE_PLAIN, ".");
}

static void add_lines(struct message *message, struct puzzles puzzles, int today)
{
    size_t listed = puzzles.count > LINES_MAX ? LINES_MAX - 1 : puzzles.count;
    if (listed > 0) {
        message_end_block(message);
    }
    for (size_t i = 0; i < puzzles.count; i++) {
        size_t ahead = 0;
        for (size_t other = 0; other < puzzles.count; other++) {
            ahead += puzzles.list[other].count + (other < i) > puzzles.list[i].count;
        }
        add_line(ahead < listed ? message : message_thread(message), puzzles.list[i], today);
    }
    if (listed < puzzles.count) {
        message_printf(message, LINE_SMALL, "%zu more results are in the thread.",
                       puzzles.count - listed);
    }
}

void side_add_to_morning(struct message *message, struct game *game)
{
    add_lines(message, read_puzzles(game, take_morning(game)), game_today(game));
}

void side_begin_result(struct game *game, json_t *facts)
{
    struct side_days days = take_morning(game);
    json_object_update_new(facts, json_pack("{s:i, s:i, s:i, s:i}", "side_first", days.own,
                                            "side_linkedin", days.linkedin, "side_linkedin_before",
                                            days.linkedin_before, "side_today", game_today(game)));
}

void side_add_to_result(struct message *message, struct game *game,
                        const struct tallied_round *result, const json_t *facts)
{
    (void)result;
    struct side_days days = {(int)json_int_at(facts, "side_first"),
                             (int)json_int_at(facts, "side_linkedin"),
                             (int)json_int_at(facts, "side_linkedin_before")};
    add_lines(message, read_puzzles(game, days), (int)json_int_at(facts, "side_today"));
}

/* Shares that wake a quiet channel in the afternoon get a reaction, and no post. */
static bool was_played_by_morning(const struct game *game, const struct puzzles *puzzles)
{
    for (const struct side_scores *each = puzzles->list; each < puzzles->list + puzzles->count;
         each++) {
        int64_t morning = game_instant(game, game_today(game), game->channel.options.morning);
        for (size_t i = 0; i < each->count; i++) {
            if (each->list[i].sent_at < morning) {
                return true;
            }
        }
    }
    return false;
}

void side_post_alone(struct game *game)
{
    struct puzzles puzzles = read_puzzles(game, take_morning(game));
    if (!was_played_by_morning(game, &puzzles)) {
        return;
    }
    struct message message = {0};
    add_lines(&message, puzzles, game_today(game));
    post_enqueue(game->db, game->channel.key,
                 (struct post){
                     .event_type = "side_games_posted",
                     .subject = db_printf(game->db, "side:%d", game_today(game)),
                     .expires_at = expiry_of_morning(game),
                     .pages = message_finish_pages(&message),
                 },
                 game->now.instant);
}
