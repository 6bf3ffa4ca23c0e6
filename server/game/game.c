#include "server/game/game.h"

#include <string.h>

#include "core/weekly/scorebook.h"
#include "db/golf/shares.h"
#include "server/game/live_board.h"
#include "server/game/recount.h"
#include "server/outbox/post.h"

struct game_request game_request(struct db *db, struct channel_key key, enum channel_lock lock,
                                 int64_t now)
{
    struct game_request request = {.now = now};
    request.channel = db_channel_request(db, key, lock);
    request.formats = db_formats_request(db, key, now);
    return request;
}

static bool read_formats(struct game *game, struct db_rows *rows)
{
    const struct format *formats = NULL;
    const struct wall_time *local = NULL;
    size_t count = db_formats_read(game->db, rows, &formats, &local);
    if (count == 0) {
        return false;
    }
    game->timeline.formats = formats;
    game->timeline.format_count = count;
    game->now.local = local;
    timeline_plan(&game->timeline);
    return true;
}

bool game_receive(struct game *game, struct db *db, struct game_request request)
{
    *game = (struct game){.db = db, .now.instant = request.now};
    if (!db_channel_read(request.channel, &game->channel, &game->timeline)) {
        return false;
    }
    game->timeline.rounds = db_new(db, game->timeline.day_count, sizeof *game->timeline.rounds);
    if (!read_formats(game, request.formats)) {
        return false;
    }
    /* A round that lost its only score begins again. */
    int rounds = game->timeline.announced_rounds + (int)game->timeline.round_count;
    game->channel.begun_rounds =
        rounds < game->channel.begun_rounds ? rounds : game->channel.begun_rounds;
    return true;
}

bool game_open(struct game *game, struct db *db, struct channel_key key, int64_t now)
{
    return game_receive(game, db, game_request(db, key, CHANNEL_LOCK, now));
}

bool game_view(struct game *game, struct db *db, struct channel_key key, int64_t now)
{
    return game_receive(game, db, game_request(db, key, CHANNEL_READ_ONLY, now));
}

bool game_open_or_start(struct game *game, struct db *db, struct channel_key key, int64_t now)
{
    if (game_open(game, db, key, now)) {
        return true;
    }
    key.channel = db_channel_started(db_channel_start(db, key, now), key);
    return game_open(game, db, key, now);
}

void game_save(struct game *game)
{
    if (game->changed) {
        db_channel_save(game->db, &game->channel, &game->timeline);
        game->changed = false;
    }
}

const struct format *game_format(const struct game *game)
{
    return timeline_format_at(&game->timeline, game->now);
}

int game_today(const struct game *game)
{
    return timeline_time_at(&game->timeline, game->now).day;
}

struct agenda game_agenda(const struct game *game)
{
    return (struct agenda){
        .timeline = &game->timeline,
        .now = game->now,
        .morning = game->channel.options.morning,
        .standings_day = game->channel.standings_day,
        .active_day = game->channel.active_day,
    };
}

int64_t game_instant(const struct game *game, int day, int minute)
{
    return db_first_instant(game->db, (struct wall_time){day, minute}, game_format(game)->timezone);
}

void game_add_format(struct game *game, const struct format *format)
{
    db_format_add(game->db, game->channel.key, format);
    read_formats(game, db_formats_request(game->db, game->channel.key, game->now.instant));
    game_make_due(game);
}

bool game_tell_of_round(struct game *game, const struct round *round)
{
    bool news = round->number > game->channel.begun_rounds && round->holes[0] <= game_today(game);
    if (news) {
        game->channel.begun_rounds = round->number;
        game->changed = true;
    }
    return news;
}

void game_make_due(struct game *game)
{
    if (game->channel.due_at > game->now.instant) {
        game->channel.due_at = 0;
        game->changed = true;
    }
}

void game_note_activity(struct game *game, int day)
{
    if (day > game->channel.active_day) {
        game->channel.active_day = day;
        game->changed = true;
    }
    if (game->channel.due_at == CHANNEL_NEVER_DUE) {
        game_make_due(game);
    }
}

bool game_is_hole(const struct game *game, int day)
{
    return timeline_round_of(&game->timeline, day) != NULL;
}

static void take_played_days(struct game *game, struct day_list days)
{
    struct timeline *timeline = &game->timeline;
    timeline->days = days.days;
    timeline->day_count = days.count;
    timeline->rounds = db_new(game->db, days.count, sizeof *timeline->rounds);
    timeline_plan(timeline);
    game->changed = true;
}

/* False if that changes nothing. The list is a copy afterwards. */
static bool set_days(struct db *db, struct day_list *list, struct period days, bool in)
{
    size_t before = list->count;
    int *copy = db_new(db, before + (size_t)(days.last - days.first + 1), sizeof *copy);
    list->days = memcpy(copy, list->days, before * sizeof *copy);
    day_list_set(list, days.first, days.last, in);
    return list->count != before;
}

/* The last day whose results only a recount can change. */
static int counted_through(const struct game *game)
{
    int announced = game->timeline.announced_through;
    return announced < game->channel.earlier_until ? game->channel.earlier_until - 1 : announced;
}

int game_crowned_through(const struct game *game)
{
    if (game->channel.week_posted < 0 && game->channel.next_draw == 0) {
        return -1; /* it has never had matches or teams */
    }
    /* The weekly posts stop only once their last quarter is crowned. */
    int posted = game->channel.week_posted >= 0 ? game->channel.week_posted : game_today(game);
    return week_run(period_of_months(week_quarter(posted).first - 1, 3)).last;
}

void game_add_day(struct game *game, int day)
{
    struct timeline *timeline = &game->timeline;
    if (day <= counted_through(game)) {
        game_review_days(game, (struct period){day, day});
        return;
    }
    struct day_list played = {timeline->days, timeline->day_count};
    bool first = set_days(game->db, &played, (struct period){day, day}, true);
    if (first) {
        take_played_days(game, played);
    }
    /* The stored tally, or the time of the next post, may no longer be right. */
    if (day < game_today(game) || (first && timeline->day_count == 1)) {
        game_make_due(game);
    }
    live_board_refresh(game);
}

void game_review_days(struct game *game, struct period days)
{
    int announced = game->timeline.announced_through;
    int crowned = game_crowned_through(game);
    int counted = crowned > counted_through(game) ? crowned : counted_through(game);
    if (days.first <= counted) {
        if (game->channel.recount_days.count == 0) {
            recount_enqueue(game);
        }
        struct period past = {days.first, days.last < counted ? days.last : counted};
        game->changed |= set_days(game->db, &game->channel.recount_days, past, true);
    }
    if (days.last > announced) {
        take_played_days(game, db_played_days(game->db, game->channel.key, announced));
        live_board_refresh(game);
    }
    game_make_due(game);
}

bool game_set_days(struct game *game, struct day_list *list, int first, int last, bool in)
{
    if (!set_days(game->db, list, (struct period){first, last}, in)) {
        return false;
    }
    timeline_plan(&game->timeline);
    game->changed = true;
    game_make_due(game);
    return true;
}

void game_tell(struct game *game, const char *event_type, const char *about, json_t *message)
{
    post_enqueue(game->db, game->channel.key,
                 (struct post){
                     .event_type = event_type,
                     .subject = db_printf(game->db, "%s:%s:%s", event_type, about,
                                          ts_format(game->now.instant).text),
                     .pages = json_pack("[o]", message),
                 },
                 game->now.instant);
}

int64_t expiry_of_answer(const struct game *game)
{
    return game_instant(game, game_today(game) + 1, 0) + INSTANT_HOUR;
}

int64_t expiry_of_morning(const struct game *game)
{
    struct agenda agenda = game_agenda(game);
    struct wall_time expiry = agenda_morning_expiry(&agenda, game_today(game));
    return game_instant(game, expiry.day, expiry.minute);
}
