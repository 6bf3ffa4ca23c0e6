/*
 * The job draws the boards as they are when it runs, so a crowd of shares costs few calls.
 * Its payload is the page that it last sent (puzzle, page, drawn), and perhaps a `late_hole`, whose
 * board alone it then draws.
 */
#include "server/game/board.h"

#include "core/golf/live.h"
#include "db/golf/boards.h"
#include "db/golf/shares.h"
#include "server/game/game.h"
#include "server/game/names.h"
#include "server/game/wording/board.h"
#include "server/game/wording/text.h"
#include "server/outbox/lanes.h"
#include "server/outbox/post.h"
#include "server/outbox/simple.h"

enum {
    BUSY_DAY_REPLIES = 8,
    NAME_WAIT_MS = 200,
    FAILURES_MAX = 4, /* few, since the channel's posts wait meanwhile */
};

void board_refresh(struct game *game)
{
    struct channel_key key = game->channel.key;
    if (game->channel.options.replies != REPLIES_BOARD) {
        return;
    }
    const struct round *round = timeline_round_of(&game->timeline, game_today(game));
    if (round != NULL) {
        game_tell_of_round(game, round);
    }
    const char *note = db_printf(game->db, "board %s %s", key.team, key.channel);
    int64_t queued = 0;
    if (!db_recall(game->db, note, &queued)) {
        db_note(game->db, note, true);
        job_enqueue(game->db, &BOARD_JOB, lane_of_channel(key, LANE_POSTS), json_object(),
                    game->now.instant);
    }
}

void board_add_late(struct game *game, const struct round *round, int puzzle)
{
    if (game->channel.options.replies == REPLIES_BOARD && puzzle == game_today(game) - 1) {
        game_tell_of_round(game, round);
        job_enqueue(game->db, &BOARD_JOB, lane_of_channel(game->channel.key, LANE_POSTS),
                    json_pack("{s:i}", "late_hole", puzzle), game->now.instant);
    }
}

void board_count_reply(struct game *game)
{
    struct channel *channel = &game->channel;
    if (channel->board_offered || channel->organisers.count == 0) {
        return;
    }
    channel->reply_count = channel->reply_day == game_today(game) ? channel->reply_count + 1 : 1;
    channel->reply_day = game_today(game);
    channel->board_offered = channel->reply_count > BUSY_DAY_REPLIES;
    game->changed = true;
    if (channel->board_offered) {
        simple_enqueue_note(game->db, channel->key, channel->organisers.ids[0], NULL,
                            board_offer(channel->reply_count), game->now.instant,
                            expiry_of_answer(game));
    }
}

static int checksum_of(const json_t *page)
{
    return text_checksum(json_text_at(page, "text"));
}

/* The present, with the channel's calendar turned back to `day`. */
static struct moment on_day(const struct game *game, int day)
{
    struct wall_time *local = db_new(game->db, game->timeline.format_count, sizeof *local);
    for (size_t i = 0; i < game->timeline.format_count; i++) {
        local[i] = (struct wall_time){.day = day};
    }
    return (struct moment){game->now.instant, local};
}

static json_t *draw(const struct game *game, int puzzle)
{
    struct db *db = game->db;
    const struct round *round = timeline_round_of(&game->timeline, puzzle);
    if (round == NULL) {
        return board_pages_without_hole(puzzle);
    }
    const struct submission *submissions = NULL;
    size_t count = db_submissions_read(db_arena(db), db_submissions_request(db, game->channel.key),
                                       &submissions);
    struct card *cards = db_new(db, tally_player_count(submissions, count), sizeof *cards);
    struct live live =
        live_tally(&game->timeline, round, on_day(game, puzzle), submissions, count, cards);
    return board_pages(&live, puzzle);
}

static void send_page(struct job *job, const char *method, json_t *message, struct board_page page)
{
    job->call.method = method;
    job->call.args = json_copy(message);
    json_set_text(job->call.args, "channel", job->lease.lane.channel);
    json_object_update_new(job->payload, json_pack("{s:i, s:i, s:i}", "puzzle", page.puzzle, "page",
                                                   page.page, "drawn", checksum_of(message)));
}

/* A new page goes first: if its post is in doubt, the next try must be that post again. */
static void prepare_board(const struct game *game, struct job *job, int puzzle, bool may_post)
{
    const struct board_page *posted = NULL;
    size_t count = db_board_read(game->db, game->channel.key, puzzle, &posted);
    if (puzzle <= game->timeline.announced_through ||
        (count == 0 && !(may_post && timeline_round_of(&game->timeline, puzzle) != NULL))) {
        return;
    }
    json_t *pages = draw(game, puzzle);
    while (json_array_size(pages) < count) {
        json_array_append_new(pages, board_spare_page());
    }
    if (json_array_size(pages) > count) {
        send_page(job, "chat.postMessage", json_array_get(pages, count),
                  (struct board_page){.puzzle = puzzle, .page = (int)count});
        json_set_text(job->call.args, "thread_ts", count > 0 ? posted[0].ts : NULL);
        post_tag(job->call.args, game->channel.key, "board_posted",
                 count == 0 ? db_printf(game->db, "board:%d", puzzle)
                            : db_printf(game->db, "board:%d:%zu", puzzle, count + 1));
    }
    for (size_t i = 0; i < count && job->call.method == NULL; i++) {
        if (checksum_of(json_array_get(pages, i)) != posted[i].drawn) {
            send_page(job, "chat.update", json_array_get(pages, i), posted[i]);
            json_set_text(job->call.args, "ts", posted[i].ts);
        }
    }
    json_decref(pages);
}

static void prepare(struct db *db, struct job *job)
{
    struct game game;
    if (!game_view(&game, db, job_channel(job), job->now)) {
        return;
    }
    /* Asked before the names are read, since one may arrive in between. */
    bool waits = !job->state.in_doubt && names_are_coming(db, game.channel.key);
    int today = game_today(&game);
    int late_hole = (int)json_int_at(job->payload, "late_hole");
    prepare_board(&game, job, late_hole > 0 ? late_hole : today,
                  game.channel.options.replies == REPLIES_BOARD);
    if (job->call.method == NULL && late_hole <= 0) {
        prepare_board(&game, job, today - 1, false); /* a share may reach us after midnight */
    }
    job->skips_call = waits && job->call.method != NULL;
}

static enum job_step finish(struct db *db, struct job *job, const json_t *reply)
{
    if (job->skips_call) {
        job->wait_ms = NAME_WAIT_MS;
        return JOB_CONTINUE;
    }
    struct board_page page = {
        .puzzle = (int)json_int_at(job->payload, "puzzle"),
        .page = (int)json_int_at(job->payload, "page"),
        .ts = json_text_at(reply, "ts"),
        .drawn = job->state.in_doubt ? 0 : (int)json_int_at(job->payload, "drawn"),
    };
    if (page.ts == NULL) {
        return JOB_DONE;
    }
    db_board_store(db, job_channel(job), &page);
    return JOB_CONTINUE;
}

const struct job_kind BOARD_JOB = {
    .name = "board",
    .queue = QUEUE_URGENT,
    .failures_max = FAILURES_MAX,
    .prepare = prepare,
    .finish = finish,
    .finish_locks = true,
};
