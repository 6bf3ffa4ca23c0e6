#include "server/features/weekly/squads.h"

#include <string.h>

#include "core/golf/anonymous.h"
#include "core/weekly/squad_order.h"
#include "db/golf/records.h"
#include "db/weekly/squads.h"
#include "server/features/weekly/weeks.h"
#include "server/features/weekly/wording.h"
#include "server/game/names.h"
#include "server/game/wording/standings.h"
#include "server/game/wording/text.h"
#include "server/inbound/game_action.h"
#include "server/slack/fields.h"

enum {
    PLAYERS_AT_ONCE_MAX = 40
};

_Static_assert(SQUAD_NAME_CHARACTERS_MAX == 40, "a sentence below has the number");
static const char *const FLAWS[] = {
    [SQUAD_ORDER_NOT_MENTIONS] = "Give one team's name, which can't have an @ in it. For each "
                                 "player, type @ and pick them from Slack's list.",
    [SQUAD_ORDER_NAME_TOO_LONG] = "A team's name can have up to 40 characters.",
    [SQUAD_ORDER_NAME_UNPRINTABLE] = "That name has a character that I can't show.",
};

/* Until two squads have played a week, the organiser is still setting up. */
static int monday_of_change(const struct game *game)
{
    int monday = week_monday(game_today(game));
    return db_squads_played_before(game->db, game->channel.key, monday) ? monday + WEEK_DAYS
                                                                        : monday;
}

struct lineup squads_open(const struct game *game, size_t room)
{
    struct lineups latest =
        db_lineups(game->db, game->channel.key, (struct period){PERIOD_UNENDING, PERIOD_UNENDING});
    struct lineup lineup = latest.count > 0 ? latest.list[0] : (struct lineup){0};
    struct squad_member *members = db_new(game->db, lineup.member_count + room, sizeof *members);
    size_t count = 0;
    lineup.monday = monday_of_change(game);
    for (size_t i = 0; i < lineup.member_count; i++) {
        if (!anonymous_is(lineup.members[i].user) || lineup.monday <= game_today(game)) {
            members[count++] = lineup.members[i];
        }
    }
    lineup.members = members;
    lineup.member_count = count;
    return lineup;
}

int squads_switch(struct game *game, bool on)
{
    struct lineup lineup = squads_open(game, 0);
    lineup.playing = on;
    if (lineup.squad_count > 0) {
        db_lineup_save(game->db, game->channel.key, &lineup);
    }
    return lineup.monday;
}

void squads_save_and_turn_on(struct game *game, struct lineup *lineup)
{
    weeks_begin(game);
    game->channel.options.squads = lineup->playing = true;
    db_lineup_save(game->db, game->channel.key, lineup);
}

/* A member need not have played, and lists show their name. */
static void ask_names(const struct game *game, const char *const *players, size_t count)
{
    struct db_rows **people = db_new(game->db, count, sizeof(struct db_rows *));
    for (size_t i = 0; i < count; i++) {
        people[i] = db_person_request(game->db, game->channel.key.team, players[i]);
    }
    for (size_t i = 0; i < count; i++) {
        struct person person = db_person_read(people[i]);
        names_ask_if_missing(game->db, game->channel.key.team, players[i], &person,
                             game->now.instant);
    }
}

static json_t *refuse_name(const struct lineup *lineup)
{
    struct message message = {0};
    buffer_add(&message.line, lineup->squad_count > 0
                                  ? "Nothing has changed. Name one of the teams: "
                                  : "Nothing has changed. There are no teams here");
    for (int squad = 0; squad < lineup->squad_count; squad++) {
        text_add_separator(&message.line, (size_t)squad, (size_t)lineup->squad_count, "or");
        text_add_escaped(&message.line, lineup->names[squad]);
    }
    message_printf(&message, LINE_PLAIN, ".");
    return message_finish(&message);
}

/* "@alice DID @bob and @carol WHERE, from Monday 4 Jan", and on a plain line the squad's name. */
static json_t *tell(struct game_action *action, const struct lineup *lineup, const char *did,
                    const struct squad_order *order, const char *where)
{
    struct message message = {0};
    buffer_printf(&message.line, "👥 <@%s> %s", action->user, did);
    for (size_t i = 0; i < order->player_count; i++) {
        standings_list_mention(&message, order->players[i], i, order->player_count);
    }
    buffer_printf(&message.line, "%s, ", where);
    wording_add_start(&message, lineup->monday, game_today(action->game));
    message_printf(&message, LINE_MRKDWN, order->name[0] != '\0' ? ":" : ".");
    if (order->name[0] != '\0') {
        text_add_escaped(&message.line, order->name);
        message_end_line(&message, LINE_PLAIN);
    }
    game_tell(action->game, "teams_changed", action->user, message_finish(&message));
    return NULL;
}

static json_t *add(struct game_action *action, struct lineup *lineup, struct squad_order *order)
{
    if (order->name[0] == '\0') {
        return wording_refusal("Name the team, as in `/wordle team add London @player`.");
    }
    bool changes = !lineup->playing || lineup_find(lineup, order->name) == SQUAD_NONE;
    int squad = lineup_find_or_add(lineup, order->name);
    if (squad == SQUAD_NONE) {
        return wording_refusal(
            db_printf(action->game->db, "A channel can have up to %d teams.", SQUADS_MAX));
    }
    for (size_t i = 0; i < order->player_count; i++) {
        changes |= lineup_squad_of(lineup, order->players[i]) != squad;
        lineup_place(lineup, order->players[i], squad);
    }
    if (!changes) {
        return message_of_mrkdwn(order->player_count > 0
                                     ? "Nothing to change: they are in that team already."
                                     : "Nothing to change: that team exists already.");
    }
    squads_save_and_turn_on(action->game, lineup);
    ask_names(action->game, order->players, order->player_count);
    order->name = lineup->names[squad];
    return order->player_count > 0 ? tell(action, lineup, "put ", order, " in this team")
                                   : tell(action, lineup, "made a team", order,
                                          " that you can pick with `/wordle team join NAME`");
}

static json_t *take_out(struct game_action *action, struct lineup *lineup,
                        struct squad_order *order)
{
    int squad = lineup_find(lineup, order->name);
    if (squad == SQUAD_NONE && (order->name[0] != '\0' || order->player_count == 0)) {
        return refuse_name(lineup);
    }
    for (size_t i = 0; i < order->player_count; i++) {
        int own = lineup_squad_of(lineup, order->players[i]);
        if (own == SQUAD_NONE || (squad != SQUAD_NONE && own != squad)) {
            return wording_refusal(db_printf(action->game->db, "<@%s> is not in %s team.",
                                             order->players[i], own == SQUAD_NONE ? "a" : "that"));
        }
        lineup_place(lineup, order->players[i], SQUAD_NONE);
    }
    order->name = order->player_count == 0 ? lineup->names[squad] : "";
    if (order->player_count == 0) {
        lineup_disband(lineup, squad);
    }
    db_lineup_save(action->game->db, action->game->channel.key, lineup);
    return order->player_count > 0 ? tell(action, lineup, "took ", order, " out of their team")
                                   : tell(action, lineup, "removed this team", order, "");
}

static json_t *join(struct game_action *action, struct lineup *lineup, struct squad_order *order)
{
    int squad = lineup_find(lineup, order->name);
    if (order->player_count > 0) {
        return wording_refusal("That is for yourself. An organiser can add others, with `/wordle "
                               "team add NAME @player`.");
    }
    if (lineup->squad_count > 0 && !lineup->playing) {
        return wording_refusal("Teams are off here.");
    }
    if (squad == SQUAD_NONE) {
        return refuse_name(lineup);
    }
    if (lineup_squad_of(lineup, action->user) != SQUAD_NONE) {
        return wording_refusal("You are in a team already, and only an organiser can move you.");
    }
    lineup_place(lineup, action->user, squad);
    db_lineup_save(action->game->db, action->game->channel.key, lineup);
    ask_names(action->game, &action->user, 1);
    struct message message = {0};
    buffer_add(&message.line, "👥 You play for ");
    text_add_escaped(&message.line, lineup->names[squad]);
    buffer_add(&message.line, ", ");
    wording_add_start(&message, lineup->monday, game_today(action->game));
    message_printf(&message, LINE_PLAIN, ".");
    return message_finish(&message);
}

/* As in `team add Reds alice`, where the @ was left out. */
static bool runs_into_a_player(const struct game *game, const char *name)
{
    struct phrase words;
    if (!phrase_split(&words, name, strlen(name)) || words.count < 2) {
        return false;
    }
    const struct named_player *players = NULL;
    size_t count = db_players(game->db, game->channel.key, &players);
    for (size_t i = 0; i < count; i++) {
        const char *own = players[i].name;
        struct phrase parts;
        bool is_named = own != NULL && phrase_split(&parts, own, strlen(own));
        for (size_t word = 1; is_named && word < words.count; word++) {
            if (squad_names_agree(phrase_word(&words, word), phrase_word(&parts, 0))) {
                return true;
            }
        }
    }
    return false;
}

static bool has_quote(const char *text)
{
    return strchr(text, '"') != NULL || strstr(text, "“") != NULL;
}

struct squad_edit {
    enum squads_verb verb;
    const char *text;
};

static json_t *act_edit(struct game_action *action, void *context)
{
    const struct squad_edit *edit = context;
    struct squad_order order = squad_order_read(db_arena(action->game->db), edit->text);
    if (order.player_count > PLAYERS_AT_ONCE_MAX) {
        return wording_refusal(
            db_printf(action->game->db, "Name up to %d players at a time.", PLAYERS_AT_ONCE_MAX));
    }
    for (size_t i = 0; i < order.player_count; i++) {
        order.flaw = slack_is_id(order.players[i]) ? order.flaw : SQUAD_ORDER_NOT_MENTIONS;
    }
    if (order.flaw != SQUAD_ORDER_SOUND) {
        return wording_refusal(FLAWS[order.flaw]);
    }
    struct lineup lineup = squads_open(action->game, order.player_count + 1);
    if (edit->verb == SQUADS_JOIN) {
        return join(action, &lineup, &order);
    }
    if (edit->verb == SQUADS_REMOVE) {
        return take_out(action, &lineup, &order);
    }
    bool quoted = has_quote(edit->text) && !has_quote(order.name); /* all of the name was */
    if (!quoted && lineup_find(&lineup, order.name) == SQUAD_NONE &&
        runs_into_a_player(action->game, order.name)) {
        return wording_refusal("To add a player, type @ and pick them from Slack's list. If their "
                               "name is part of the team's, put the team's in double quotes.");
    }
    return add(action, &lineup, &order);
}

json_t *squads_edit(const struct interaction *interaction, enum squads_verb verb, const char *text)
{
    return action_run(interaction, verb == SQUADS_JOIN ? NULL : SQUADS_DEED, act_edit,
                      &(struct squad_edit){verb, text});
}
