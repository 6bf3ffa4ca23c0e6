#include "server/features/weekly/champions.h"

#include "core/weekly/squad_week.h"
#include "server/features/weekly/weeks.h"

struct quarter champions_crown(const struct game *game, struct period days)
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
    struct quarter after = champions_crown(game, before->days);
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

void champions_review(struct game *game)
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

void champions_recount(struct game *game, struct recount *recount)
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
