#include "server/features/weekly/wording.h"

#include <stdlib.h>

#include "server/features/weekly/boards.h"
#include "server/game/wording/standings.h"
#include "server/game/wording/text.h"
#include "server/slack/board_drawing.h"

static void add_player(struct message *message, const struct sheet_line *player)
{
    message_add_name(message, player->player.name, player->player.user);
}

static void add_champions(struct message *message, const struct quarter *quarter)
{
    if (quarter->player_count > 0) {
        buffer_printf(&message->line, "🏆 *The matches of %s* are won by ",
                      period_name(quarter->days).text);
        for (size_t i = 0; i < quarter->player_count; i++) {
            standings_list_mention(message, quarter->players[i].user, i, quarter->player_count);
        }
        message_printf(message, LINE_MRKDWN, "!");
    }
    if (quarter->squads.count > 0) {
        buffer_printf(&message->line,
                      "🏆 The champion team%s of %s: ", quarter->squads.count > 1 ? "s" : "",
                      period_name(quarter->days).text);
        for (size_t i = 0; i < quarter->squads.count; i++) {
            text_add_separator(&message->line, i, quarter->squads.count, "and");
            text_add_escaped(&message->line, quarter->squads.ids[i]);
        }
        message_printf(message, LINE_PLAIN, "!");
    }
}

static bool was_played(const struct weeks *weeks, int monday)
{
    struct matches week = matches_of_week(weeks->matches, monday);
    for (size_t i = 0; i < week.count; i++) {
        struct match_card card = match_play(&weeks->book, &week.list[i]);
        for (int hole = 0; hole < card.hole_count; hole++) {
            if (card.holes[hole].scores[0] + card.holes[hole].scores[1] > 0) {
                return true;
            }
        }
    }
    return false;
}

static void add_matches(struct message *message, struct arena *arena, const struct weeks *weeks,
                        int monday)
{
    struct board board = {.arena = arena};
    boards_of_matches(&board, weeks, monday);
    if (board.row_count > BOARD_TOP) {
        board_draw_title(message_thread(message), &board);
    }
    board_draw(message, &board, (struct board_view){.as_lines = true});
}

void wording_add_post(struct message *message, struct arena *arena, const struct weeks *weeks,
                      struct quarters ended)
{
    for (size_t i = 0; i < ended.count; i++) {
        add_champions(message, &ended.list[i]);
    }
    int monday = weeks->book.sheet.days.first;
    for (; monday + WEEK_DAYS < weeks->book.sheet.days.last; monday += WEEK_DAYS) {
        wording_add_squad_week(message, arena, weeks, monday);
        if (was_played(weeks, monday)) {
            add_matches(message, arena, weeks, monday);
        }
    }
    if (matches_of_week(weeks->matches, monday).count == 0) {
        return;
    }
    add_matches(message, arena, weeks, monday);
    message_printf(
        message, LINE_HINT,
        "Each day is a hole, which the lower score wins. A stroke takes 1 off your score on one "
        "hole. `/wordle match` shows yours, and `/wordle matches` the table.");
}

void wording_add_match_state(struct message *message, const struct match_card *card, int side)
{
    struct buffer *line = &message->line;
    int up = card->won[side] - card->won[!side];
    if (card->hole_count == 0) {
        message_printf(message, LINE_PLAIN, "Match: every day of the week is off.");
        return;
    }
    if (card->to_play == 0) {
        static const char *const RESULTS[] = {"lost to", "drew with", "beat"};
        buffer_printf(line, "Match: %s ", RESULTS[1 + (up > 0) - (up < 0)]);
        add_player(message, card->players[!side]);
        message_printf(message, LINE_PLAIN, " %d–%d", card->won[side], card->won[!side]);
        return;
    }
    if (up == 0) {
        buffer_add(line, "Match: level against ");
    } else {
        buffer_printf(line, "Match: %d %s ", abs(up), up > 0 ? "up on" : "down to");
    }
    add_player(message, card->players[!side]);
    message_printf(message, LINE_PLAIN, " with %d to play", card->to_play);
}

static void add_hole_score(struct buffer *line, int score, bool has_stroke)
{
    buffer_add(line, score > 0 ? text_score(score) : "no score");
    buffer_add(line, score > 0 && has_stroke ? " less a stroke" : "");
}

static void add_hole(struct message *message, const struct match *match,
                     const struct match_hole *hole, int index, int side)
{
    struct buffer *line = &message->line;
    buffer_printf(line, "%.3s · ", calendar_weekday_name(hole->day));
    if (hole->scores[0] + hole->scores[1] > 0) {
        add_hole_score(line, hole->scores[side], index < match->strokes[side]);
        buffer_add(line, " against ");
        add_hole_score(line, hole->scores[!side], index < match->strokes[!side]);
        buffer_add(line, " · ");
    }
    const char *outcome = hole->winner == side ? "won" : "lost";
    outcome = hole->winner == MATCH_HALVED ? "halved" : outcome;
    message_printf(message, LINE_MRKDWN, "%s", hole->winner == MATCH_OPEN ? "to play" : outcome);
}

void wording_add_match(struct message *message, const struct scorebook *book,
                       const struct match *match, int side)
{
    struct match_card card = match_play(book, match);
    if (card.players[1] == NULL) {
        message_printf(message, LINE_MRKDWN, "A bye this week, which is worth 1 point.");
        return;
    }
    wording_add_match_state(message, &card, side);
    for (int i = 0; i < card.hole_count; i++) {
        add_hole(message, match, &card.holes[i], i, side);
    }
    int weaker = match->strokes[1] > 0;
    if (match->strokes[weaker] == 0) {
        message_printf(message, LINE_SMALL, "The handicaps were close, so neither gets a stroke.");
        return;
    }
    add_player(message, card.players[weaker]);
    buffer_add(&message->line, " has the higher handicap, and takes 1 off on the first ");
    if (match->strokes[weaker] > 1) {
        buffer_printf(&message->line, "%d ", match->strokes[weaker]);
    }
    message_printf(message, LINE_SMALL_PLAIN, "hole%s.", match->strokes[weaker] > 1 ? "s" : "");
}

void wording_add_squad_week(struct message *message, struct arena *arena, const struct weeks *weeks,
                            int monday)
{
    const struct lineup *lineup = lineups_playing(weeks->lineups, monday);
    if (lineup == NULL) {
        return;
    }
    struct squad_week week = squad_week_play(&weeks->book, lineup, monday);
    if (week.leader_count == 0) {
        return;
    }
    struct buffer *line = &message->line;
    buffer_add(line, "👥 ");
    if (week.finished) {
        for (int i = 0; i < week.leader_count; i++) {
            text_add_separator(line, (size_t)i, (size_t)week.leader_count, "and");
            text_add_escaped(line, lineup->names[week.order[i]]);
        }
        buffer_printf(line, " %s the week %s. Days won:", week.leader_count > 1 ? "shared" : "won",
                      boards_name_week(arena, monday));
    } else {
        buffer_add(line, "Days won this week:");
    }
    for (int i = 0; i < lineup->squad_count && (i < 2 || week.days_won[week.order[i]] > 0); i++) {
        buffer_add(line, i > 0 ? " · " : " ");
        text_add_escaped(line, lineup->names[week.order[i]]);
        buffer_printf(line, " %d", week.days_won[week.order[i]]);
    }
    message_end_line(message, LINE_PLAIN);
}

void wording_add_squad_days(struct message *message, const struct squad_week *week)
{
    struct buffer *line = &message->line;
    for (const struct squad_day *day = week->days; day < week->days + week->day_count; day++) {
        buffer_printf(line, "%.3s: ", calendar_weekday_name(day->day));
        const char *separator = "";
        for (int squad = 0; squad < week->lineup->squad_count; squad++) {
            if (day->won[squad]) {
                buffer_add(line, separator);
                text_add_escaped(line, week->lineup->names[squad]);
                separator = " tied with ";
            }
        }
        if (day->best_hundredths > 0) {
            buffer_add(line, ", averaging ");
            text_add_hundredths(line, day->best_hundredths);
        } else {
            buffer_add(line, "too few played");
        }
        message_end_line(message, LINE_PLAIN);
    }
}

void wording_add_start(struct message *message, int monday, int today)
{
    if (monday <= today) {
        buffer_add(&message->line, "from the start of this week");
    } else {
        buffer_add(&message->line, "from Monday ");
        text_add_date(&message->line, monday, today);
    }
}

json_t *wording_refusal(const char *why)
{
    struct message message = {0};
    message_printf(&message, LINE_MRKDWN, "Nothing has changed. %s", why);
    return message_finish(&message);
}
