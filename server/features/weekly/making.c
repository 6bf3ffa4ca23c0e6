/* `/wordle teams by timezone` and `/wordle teams draw`. */
#include <stdlib.h>
#include <string.h>

#include "db/golf/honours.h"
#include "db/weekly/matches.h"
#include "db/weekly/squads.h"
#include "server/features/weekly/boards.h"
#include "server/features/weekly/squads.h"
#include "server/features/weekly/wording.h"
#include "server/game/wording/text.h"
#include "server/inbound/game_action.h"
#include "server/slack/board_drawing.h"

enum {
    RECENT_DAYS = 28 /* it takes a score within them to be put into a squad */
};

struct squad_plan {
    int count;    /* or SQUADS_BY_ZONE */
    int checksum; /* of the lineup that was agreed to, or -1 */
};

static struct lineup propose(const struct game *game, int count, struct id_list players)
{
    static const char *const NAMES[SQUADS_MAX] = {"Eagles", "Falcons", "Herons", "Kestrels",
                                                  "Larks",  "Magpies", "Owls",   "Puffins",
                                                  "Ravens", "Robins",  "Swifts", "Wrens"};
    struct db *db = game->db;
    if (count == SQUADS_BY_ZONE) {
        return lineup_by_zone(
            db_arena(db), db_zoned_players(db, game->channel.key.team, players, game->now.instant),
            players.count);
    }
    struct lineup lineup = {.squad_count = count,
                            .members = db_new(db, players.count, sizeof *lineup.members)};
    memcpy(lineup.names, NAMES, sizeof NAMES);
    for (; lineup.member_count < players.count; lineup.member_count++) {
        lineup.members[lineup.member_count].user = players.ids[lineup.member_count];
    }
    lineup_balance(db_arena(db), &lineup,
                   db_handicaps(db, game->channel.key, players, game_today(game)));
    return lineup;
}

static int checksum_of(const struct lineup *lineup)
{
    struct buffer text = {0};
    for (size_t i = 0; i < lineup->member_count; i++) {
        buffer_printf(&text, "%s %s\n", lineup->members[i].user,
                      lineup->names[lineup->members[i].squad]);
    }
    int sum = text_checksum(buffer_text(&text));
    buffer_release(&text);
    return sum;
}

/* Ends the line with when it applies, and lists its squads. */
static void add_rows(struct message *message, const struct game *game, const struct lineup *lineup)
{
    struct board board = {.arena = db_arena(game->db)};
    struct scorebook names = db_lineup_names(game->db, game->channel.key.team, lineup);
    boards_of_lineup(&board, &names, lineup);
    wording_add_start(message, lineup->monday, game_today(game));
    message_printf(message, LINE_MRKDWN, ":");
    board_draw_rows(message, &board, (struct board_view){.as_lines = true});
}

static json_t *ask_first(const struct game *game, const struct squad_plan *plan,
                         const struct lineup *lineup, bool replaces, size_t left_out)
{
    struct message message = {0};
    buffer_printf(&message.line, "%s These would be the teams%s, ",
                  plan->checksum < 0 ? "Nothing has changed yet."
                                     : "The players or their scores have changed since I asked.",
                  replaces ? ", in place of the present ones" : "");
    add_rows(&message, game, lineup);
    if (left_out > 0) {
        buffer_add(&message.line, "That leaves out ");
        text_add_count(&message.line, (int)left_out, "player");
        message_printf(&message, LINE_SMALL,
                       ", whose time zone is unknown or has too few players. They can pick a team "
                       "with `/wordle team join NAME`.");
    }
    message_add_button(
        &message, block_button("Make these teams", SQUADS_MAKE_ACTION,
                               db_printf(game->db, "%d %d", plan->count, checksum_of(lineup))));
    return message_finish(&message);
}

static json_t *act_make(struct game_action *action, void *context)
{
    const struct squad_plan *plan = context;
    struct game *game = action->game;
    int today = game_today(game);
    struct id_list players = db_regulars(game->db, game->channel.key,
                                         (struct period){today - RECENT_DAYS + 1, today}, 1, false);
    if (players.count < (size_t)plan->count * SQUAD_PLAYERS_MIN) {
        return wording_refusal(db_printf(game->db,
                                         "Each team needs two players, so that takes %d with a "
                                         "score in the last %d days, and I count %zu.",
                                         plan->count * SQUAD_PLAYERS_MIN, RECENT_DAYS,
                                         players.count));
    }
    struct lineup before = squads_open(game, 0);
    struct lineup lineup = propose(game, plan->count, players);
    lineup.monday = before.monday;
    if (lineup.squad_count < 2) {
        return wording_refusal(db_printf(game->db,
                                         "That takes two time zones, each with two players who "
                                         "have a score in the last %d days. "
                                         "`/wordle teams draw 2` makes teams by handicap instead.",
                                         RECENT_DAYS));
    }
    if ((plan->count == SQUADS_BY_ZONE || before.squad_count > 0) &&
        plan->checksum != checksum_of(&lineup)) {
        return ask_first(game, plan, &lineup, before.squad_count > 0,
                         players.count - lineup.member_count);
    }
    squads_save_and_turn_on(game, &lineup);
    struct message message = {0};
    buffer_printf(&message.line, "👥 <@%s> made teams by %s, ", action->user,
                  plan->count == SQUADS_BY_ZONE ? "time zone" : "handicap");
    add_rows(&message, game, &lineup);
    message_printf(&message, LINE_HINT,
                   "The lowest average wins each day, and most days the week. `/wordle teams` "
                   "shows how they stand.");
    game_tell(game, "teams_changed", action->user, message_finish(&message));
    return NULL;
}

json_t *squads_confirm(const struct interaction *interaction)
{
    char *rest = NULL;
    long count = strtol(interaction->text, &rest, 10);
    if (interaction->key.channel == NULL || count < 0 || count > SQUADS_MAX) {
        return NULL;
    }
    return action_run(interaction, SQUADS_DEED, act_make,
                      &(struct squad_plan){(int)count, (int)strtol(rest, NULL, 10)});
}

json_t *squads_make(const struct interaction *interaction, int count)
{
    return action_run(interaction, SQUADS_DEED, act_make, &(struct squad_plan){count, -1});
}
