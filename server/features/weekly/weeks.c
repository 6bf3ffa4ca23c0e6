#include "server/features/weekly/weeks.h"

#include <string.h>

#include "core/weekly/draw.h"
#include "db/golf/honours.h"
#include "db/golf/leaves.h"
#include "db/weekly/matches.h"
#include "server/features/weekly/wording.h"
#include "server/game/check.h"
#include "server/game/settle.h"
#include "server/outbox/post.h"

enum {
    MISSED_DAYS_MAX = 4 * WEEK_DAYS /* after a longer outage, older weeks get no draw and no post */
};

void weeks_date(const struct game *game, struct scorebook *book)
{
    book->today = game_today(game);
    for (int day = book->sheet.days.last;
         day >= book->sheet.days.first && day > game->timeline.announced_through; day--) {
        book->off[day - book->sheet.days.first] = timeline_is_day_off(&game->timeline, day);
    }
}

struct weeks weeks_load(const struct game *game, struct period days, enum weeks_part part)
{
    struct weeks weeks = db_weeks(game->db, game->channel.key, days, part);
    weeks_date(game, &weeks.book);
    return weeks;
}

bool weeks_are_kept(const struct game *game)
{
    const struct channel *channel = &game->channel;
    return channel->options.matches || channel->options.squads || channel->week_posted >= 0;
}

void weeks_begin(struct game *game)
{
    struct channel *channel = &game->channel;
    int monday = week_monday(game_today(game));
    if (channel->week_posted < 0 || !channel->options.matches) {
        channel->next_draw = monday + WEEK_DAYS;
    }
    if (channel->week_posted < 0) {
        channel->week_posted = monday;
    }
    game->changed = true;
    game_make_due(game);
}

/* Works out and stores the champions of a calendar quarter whose last week has ended. */
static struct quarter crown(const struct game *game, struct period days)
{
    struct db *db = game->db;
    struct weeks weeks = weeks_load(game, week_run(days), WEEKS_BOTH);
    struct match_table players = match_table(db_arena(db), &weeks.book, weeks.matches);
    struct squad_table squads = squad_table(db_arena(db), &weeks.book, weeks.lineups);
    struct quarter quarter = {
        .days = days,
        .players = db_new(db, players.count, sizeof *quarter.players),
        .squads.ids = db_new(db, squads.count, sizeof *quarter.squads.ids),
    };
    for (size_t i = 0; i < match_table_champions(players); i++) {
        quarter.players[quarter.player_count++] = (struct named_player){
            players.lines[i].player->player.user, players.lines[i].player->player.name};
    }
    for (size_t i = 0; i < squad_table_champions(squads); i++) {
        quarter.squads.ids[quarter.squads.count++] = squads.lines[i].name;
    }
    db_quarter_save(db, game->channel.key, &quarter);
    return quarter;
}

static struct winners players_of(const struct quarter *quarter)
{
    return (struct winners){quarter->players, quarter->player_count};
}

/* With ids that cannot be anyone's, so that nobody is mentioned. */
static struct winners squads_of(struct db *db, const struct quarter *quarter)
{
    struct winners winners = {db_new(db, quarter->squads.count, sizeof *winners.list), 0};
    for (size_t i = 0; i < quarter->squads.count; i++) {
        const char *name = quarter->squads.ids[i];
        recount_add_winner(db, &winners, db_printf(db, "team %s", name), name);
    }
    return winners;
}

static void decide_again(struct game *game, const struct quarter *before, struct recount *recount)
{
    struct db *db = game->db;
    struct quarter after = crown(game, before->days);
    struct period_name name = period_name(before->days);
    recount_amend(db, recount,
                  (struct amendment){.title = db_printf(db, "%s teams", name.text),
                                     .before = squads_of(db, before),
                                     .after = squads_of(db, &after)});
    recount_amend(db, recount,
                  (struct amendment){.title = db_printf(db, "%s matches", name.text),
                                     .before = players_of(before),
                                     .after = players_of(&after)});
}

void weeks_review_champions(struct game *game)
{
    int announced = game->timeline.announced_through;
    if (game_crowned_through(game) <= announced) {
        return;
    }
    struct quarters stored =
        db_quarters(game->db, game->channel.key, (struct period){announced + 1, PERIOD_UNENDING});
    struct recount recount = {0};
    for (size_t i = 0; i < stored.count; i++) {
        decide_again(game, &stored.list[i], &recount);
    }
    recount_post(game, recount.amendments);
}

void weeks_recount(struct game *game, struct recount *recount)
{
    struct quarters stored =
        db_quarters(game->db, game->channel.key, (struct period){0, PERIOD_UNENDING});
    for (size_t i = 0; i < stored.count; i++) {
        struct period days = week_run(stored.list[i].days);
        if (periods_find((struct periods){&days, 1}, recount->days.days, recount->days.count) !=
            NULL) {
            decide_again(game, &stored.list[i], recount);
        }
    }
}

static const struct entrant *enter_players(const struct game *game, struct id_list players,
                                           int monday)
{
    struct db *db = game->db;
    const struct player_leaves *away = NULL;
    size_t away_count = db_leaves_within(db, game->channel.key, week_of(monday), &away);
    const struct handicap *handicaps = db_handicaps(db, game->channel.key, players, monday - 1);
    struct entrant *entrants = db_new(db, players.count, sizeof *entrants);
    for (size_t i = 0; i < players.count; i++) {
        entrants[i] = (struct entrant){players.ids[i], handicaps[i], 0};
        for (const struct player_leaves *own = away; own < away + away_count; own++) {
            for (int day = 0; day < WEEK_DAYS && strcmp(own->player, players.ids[i]) == 0; day++) {
                entrants[i].away |= away_on(own->leaves, own->count, monday + day) << day;
            }
        }
    }
    return entrants;
}

static void draw(const struct game *game, int monday)
{
    struct db *db = game->db;
    struct channel_key key = game->channel.key;
    struct weeks week = weeks_load(game, week_of(monday), WEEKS_MATCHES);
    if (week.matches.count > 0) {
        return; /* a restored file had it already */
    }
    struct id_list players = db_regulars(
        db, key, (struct period){monday - DRAW_DAYS_BEFORE, monday - 1}, DRAW_SCORES_MIN, true);
    struct draw_facts facts = {
        .monday = monday,
        .entrants = enter_players(game, players, monday),
        .entrant_count = players.count,
        .earlier = db_matches(
            db, key, (struct period){monday - DRAW_WEEKS_REMEMBERED * WEEK_DAYS, monday - 1}),
    };
    facts.hole_count = scorebook_holes(&week.book, monday, facts.holes);
    db_matches_add(db, key, draw_make(db_arena(db), &facts));
}

static int not_long_before(int monday, int earlier)
{
    return earlier > monday - MISSED_DAYS_MAX ? earlier : monday - MISSED_DAYS_MAX;
}

/* False if the nightly check may yet find scores that count for a draw. It holds up no morning. */
static bool make_draws(struct game *game, int monday)
{
    struct channel *channel = &game->channel;
    if (!channel->options.matches || channel->next_draw > monday) {
        return true;
    }
    if (timeline_time_at(&game->timeline, game->now).minute < channel->options.morning &&
        check_is_behind(game, monday - 1)) {
        return false;
    }
    for (int week = week_monday(not_long_before(monday, channel->next_draw)); week <= monday;
         week += WEEK_DAYS) {
        draw(game, week);
    }
    channel->next_draw = monday + WEEK_DAYS;
    return true;
}

/* NULL if there is nothing to tell. `weeks` has those to report, and then the one that begins. */
static json_t *write_post(const struct game *game, const struct weeks *weeks, int since)
{
    int monday = week_monday(weeks->book.sheet.days.last);
    struct period ended = {week_of(since).last, week_quarter(monday).first - 1};
    struct message message = {0};
    wording_add_post(&message, db_arena(game->db), weeks,
                     db_quarters(game->db, game->channel.key, ended));
    return message_is_empty(&message) ? NULL : message_finish_pages(&message);
}

static struct weeks load_for_post(const struct game *game, int since, int monday)
{
    return weeks_load(
        game, (struct period){week_monday(not_long_before(monday, since)), week_of(monday).last},
        WEEKS_BOTH);
}

static void post(struct game *game, int monday)
{
    struct channel *channel = &game->channel;
    int since = channel->week_posted;
    bool quarter_ended = week_quarter(since).last < week_quarter(monday).first;
    if (quarter_ended) {
        crown(game, week_quarter(since));
    }
    struct weeks weeks = load_for_post(game, since, monday);
    json_t *pages = write_post(game, &weeks, since);
    if (pages != NULL) {
        post_enqueue(game->db, channel->key,
                     (struct post){
                         .event_type = "week_posted",
                         .subject = db_printf(game->db, "week:%d", monday),
                         .pages = pages,
                         .facts = json_pack("{s:i, s:i}", "week", monday, "since", since),
                         .keep = true,
                     },
                     game->now.instant);
    }
    /* A quarter has its champions even if both contests were turned off before its end. */
    bool goes_on = !quarter_ended || channel->options.matches || channel->options.squads ||
                   matches_of_week(weeks.matches, monday).count > 0 ||
                   lineups_playing(weeks.lineups, monday) != NULL;
    channel->week_posted = goes_on ? monday : -1;
}

void weeks_turn(struct game *game)
{
    weeks_review_champions(game);
    if (!weeks_are_kept(game)) {
        return;
    }
    if (game->channel.week_posted < 0) {
        weeks_begin(game); /* a restored file had only the setting */
    }
    int monday = week_monday(game_today(game));
    struct agenda agenda = game_agenda(game);
    bool is_due = game->channel.week_posted < monday && agenda_is_past(&agenda, monday - 1);
    if (!make_draws(game, monday) || (is_due && settle_must_wait(game, monday - 1))) {
        game->channel.waiting_since = game->now.instant;
    } else if (is_due) {
        post(game, monday);
    }
}

json_t *weeks_rewrite_post(struct game *game, const json_t *facts)
{
    if (json_object_get(facts, "week") == NULL) {
        return NULL;
    }
    int since = (int)json_int_at(facts, "since");
    struct weeks weeks = load_for_post(game, since, (int)json_int_at(facts, "week"));
    return write_post(game, &weeks, since);
}
