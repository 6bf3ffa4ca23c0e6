/*
 * The job draws the boards of its `hole` and of the day before as they are when it runs, a page at
 * each call, until nothing differs.
 */
#include "server/game/live_board.h"

#include <stdlib.h>
#include <string.h>

#include "core/golf/live.h"
#include "db/golf/live_boards.h"
#include "db/golf/rounds.h"
#include "db/golf/shares.h"
#include "server/game/game.h"
#include "server/game/names.h"
#include "server/game/wording/live_board.h"
#include "server/game/wording/text.h"
#include "server/outbox/lanes.h"
#include "server/outbox/post.h"
#include "server/outbox/search.h"
#include "server/outbox/simple.h"

enum {
    BUSY_DAY_REPLIES = 8,
    TURN_WAIT_MS = 500, /* longer each time, since each try draws the whole board */
    WAITS_MAX = 60,
    CROWD_WAIT_MS = 2000, /* 30 calls a minute, of the 50 updates that Slack allows a workspace */
    FAILURES_MAX = 2000,  /* about a day of errors from Slack */
};

static void enqueue(struct db *db, struct channel_key key, json_t *payload, int64_t now)
{
    job_enqueue(db, &LIVE_BOARD_JOB, lane_of_channel(key, LANE_BOARD), payload, now);
}

void live_board_refresh(struct game *game)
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
        enqueue(game->db, key, json_pack("{s:i}", "hole", game_today(game)), game->now.instant);
    }
}

void live_board_add_late(struct game *game, const struct round *round, int puzzle)
{
    if (game->channel.options.replies == REPLIES_BOARD && puzzle == game_today(game) - 1) {
        game_tell_of_round(game, round);
        enqueue(game->db, game->channel.key, json_pack("{s:i}", "hole", puzzle), game->now.instant);
    }
}

void live_board_count_reply(struct game *game)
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
                            live_board_offer(channel->reply_count), game->now.instant,
                            expiry_of_answer(game));
    }
}

static int checksum_of(const json_t *page)
{
    return text_checksum(json_text_at(page, "text"));
}

/* The present, with the calendar turned back to `day`. */
static struct moment on_day(const struct game *game, int day)
{
    struct wall_time *local = db_new(game->db, game->timeline.format_count, sizeof *local);
    for (size_t i = 0; i < game->timeline.format_count; i++) {
        local[i] = (struct wall_time){.day = day};
    }
    return (struct moment){game->now.instant, local};
}

/* The channel's own, or for an announced day one that has only that day's round. */
static struct timeline timeline_with(const struct game *game, int day)
{
    const struct announced_round *announced = NULL;
    if (day > game->timeline.announced_through ||
        db_announced_rounds(game->db, game->channel.key, (struct period){day, day}, &announced) ==
            0) {
        return game->timeline;
    }
    struct round *round = db_new(game->db, 1, sizeof *round);
    *round = announced->round;
    return (struct timeline){
        .formats = round->format, .format_count = 1, .rounds = round, .round_count = 1};
}

static json_t *draw(const struct game *game, int puzzle)
{
    struct db *db = game->db;
    struct timeline timeline = timeline_with(game, puzzle);
    const struct round *round = timeline_round_of(&timeline, puzzle);
    if (round == NULL) {
        return live_board_pages_without_hole(puzzle);
    }
    const struct submission *submissions = NULL;
    struct round copy = *round;
    struct day_list holes = {copy.holes, (size_t)copy.hole_count};
    size_t count = db_submissions_read(
        db_arena(db), db_submissions_request_on(db, game->channel.key, holes), &submissions);
    struct card *cards = db_new(db, tally_player_count(submissions, count), sizeof *cards);
    struct live live =
        live_tally(&timeline, round, on_day(game, puzzle), submissions, count, cards);
    return live_board_pages(&live, puzzle);
}

static void send_page(struct job *job, const char *method, json_t *message)
{
    job->call.method = method;
    job->call.args = json_copy(message);
    json_set_text(job->call.args, "channel", job->lease.lane.channel);
}

/* A new page goes last, as Slack may refuse it, unless its post is in doubt and must be sought. */
static void prepare_board(const struct game *game, struct job *job, int puzzle, bool may_post)
{
    const struct live_board_page *posted = NULL;
    size_t count = db_live_board_read(game->db, game->channel.key, puzzle, &posted);
    if (count == 0 && !(may_post && game_is_hole(game, puzzle))) {
        return;
    }
    json_t *pages = draw(game, puzzle);
    while (json_array_size(pages) < count) {
        json_array_append_new(pages, live_board_spare_page());
    }
    bool posts_first = json_array_size(pages) > count && search_is_needed(job);
    for (size_t i = 0; !posts_first && i < count && job->call.method == NULL; i++) {
        if (checksum_of(json_array_get(pages, i)) != posted[i].drawn) {
            send_page(job, "chat.update", json_array_get(pages, i));
            json_set_text(job->call.args, "ts", posted[i].ts);
        }
    }
    if (json_array_size(pages) > count && job->call.method == NULL) {
        int page = count > 0 ? posted[count - 1].page + 1 : 0;
        send_page(job, "chat.postMessage", json_array_get(pages, count));
        json_set_text(job->call.args, "thread_ts", count > 0 ? posted[0].ts : NULL);
        post_tag(job->call.args, game->channel.key, "board_posted",
                 page == 0 ? db_printf(game->db, "board:%d", puzzle)
                           : db_printf(game->db, "board:%d:%d", puzzle, page + 1));
    }
    job->wait_ms = json_array_size(pages) > 1 ? CROWD_WAIT_MS : 0;
    json_decref(pages);
}

/* Version 0.2.0 queued boards among the channel's posts. */
static bool is_in_another_lane(const struct job *job)
{
    return strcmp(job->lease.lane.name, LANE_BOARD) != 0;
}

static void prepare(struct db *db, struct job *job)
{
    int hole = (int)json_int_at(job->payload, "hole");
    /* Before anything is read, so that this job sees whatever those were queued for. */
    db_live_board_drop_repeats(db, job->lease.lane, job->id, hole);
    struct game game;
    if (!game_view(&game, db, job_channel(job), job->now)) {
        return;
    }
    if (hole == 0) { /* as 0.2.0 queued it */
        hole = (int)json_int_at(job->payload, "late_hole");
        hole = hole > 0 ? hole : game_today(&game);
    }
    /* Asked before the names are read, since one may arrive in between. */
    bool waits = is_in_another_lane(job) || names_are_coming(db, game.channel.key);
    prepare_board(&game, job, hole, game.channel.options.replies == REPLIES_BOARD);
    if (job->call.method == NULL) {
        prepare_board(&game, job, hole - 1, false); /* a share may reach us after midnight */
    }
    /* Posts share one rate limit, and the morning's belong above the day's board. */
    waits = waits || (job_is_post(job) &&
                      db_lane_has_jobs(db, lane_of_channel(game.channel.key, LANE_POSTS)));
    job->skips_call = waits && job->call.method != NULL && !job->state.in_doubt;
}

/* Which page it was is read from the call, as a repeated transaction gets the stored payload. */
static void note_sent(struct db *db, const struct job *job, const json_t *reply)
{
    struct live_board_page page = {.ts = json_text_at(reply, "ts"),
                                   .drawn = job->state.in_doubt ? 0 : checksum_of(job->call.args)};
    if (strcmp(job->call.method, "chat.update") == 0) {
        db_live_board_redrawn(db, job_channel(job), page.ts, page.drawn);
        return;
    }
    const char *key = search_key_of(job_is_post(job) ? job->call.args : reply);
    char *rest = NULL;
    page.puzzle = (int)strtol(strstr(key, "board:") + strlen("board:"), &rest, 10);
    page.page = *rest == ':' ? (int)strtol(rest + 1, NULL, 10) - 1 : 0;
    db_live_board_store(db, job_channel(job), &page);
}

static enum job_step finish(struct db *db, struct job *job, const json_t *reply)
{
    if (job->skips_call) {
        int waits = (int)json_int_at(job->payload, "waits");
        job->wait_ms = TURN_WAIT_MS * (1 + (waits < WAITS_MAX ? waits : WAITS_MAX));
        json_object_set_new(job->payload, "waits", json_integer(waits + 1));
    } else if (json_text_at(reply, "ts") == NULL) {
        return JOB_DONE;
    } else {
        json_object_del(job->payload, "waits");
        note_sent(db, job, reply);
    }
    if (is_in_another_lane(job)) {
        enqueue(db, job_channel(job), json_incref(job->payload), job->now);
        return JOB_DONE;
    }
    return JOB_CONTINUE;
}

/* A page that someone has deleted is forgotten, and so posted again. */
static enum job_step abandon(struct db *db, struct job *job)
{
    const char *ts = json_text_at(job->call.args, job_is_post(job) ? "thread_ts" : "ts");
    bool deleted = slack_call_failed_with(&job->call, "message_not_found") ||
                   slack_call_failed_with(&job->call, "thread_not_found");
    return deleted && db_live_board_forget_page(db, job_channel(job), ts) ? JOB_CONTINUE : JOB_DONE;
}

const struct job_kind LIVE_BOARD_JOB = {
    .name = "board",
    .queue = QUEUE_URGENT,
    .failures_max = FAILURES_MAX,
    .prepare = prepare,
    .finish = finish,
    .finish_locks = true,
    .abandon = abandon,
};
