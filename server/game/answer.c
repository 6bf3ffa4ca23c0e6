#include "server/game/answer.h"

#include "core/golf/strike.h"
#include "db/golf/leaves.h"
#include "server/game/game.h"
#include "server/game/intake.h"
#include "server/game/live_board.h"
#include "server/game/organisers.h"
#include "server/game/wording/note.h"
#include "server/game/wording/reply.h"
#include "server/outbox/lanes.h"
#include "server/outbox/post.h"
#include "server/outbox/simple.h"

/* That which keeps a submission off a card, or NULL. `round` may be NULL. */
static const struct period *disqualification_of(const struct game_state *state,
                                                const struct entry *entry,
                                                const struct round *round)
{
    if (!outcome_is_submission(entry->outcome)) {
        return NULL;
    }
    const struct period *days = periods_find(state->disqualified, &entry->puzzle, 1);
    return days != NULL || round == NULL ? days
                                         : tally_disqualification(round, state->disqualified);
}

static bool has_score_for(const struct game_state *state, int puzzle)
{
    bool has = false;
    for (size_t i = 0; i < state->entry_count; i++) {
        const struct entry *each = &state->entries[i];
        has = has || (each->puzzle == puzzle && outcome_is_submission(each->outcome));
    }
    return has;
}

static void send_note(const struct game *game, const struct player_paste *pasted,
                      const struct game_state *state, const struct verdict *verdict,
                      const char *readers_zone, const struct round *round)
{
    int today = game_today(game);
    bool may_share_again = verdict->entry.outcome == OUTCOME_BAD_GRID && verdict->day == today &&
                           state_is_open_for(state, verdict->entry.puzzle);
    int open_puzzle = may_share_again ? verdict->entry.puzzle : today;
    struct note note = {
        .entry = &verdict->entry,
        .standing = verdict->standing,
        .struck = verdict->struck,
        .closed = strike_day_has_closed(&game->timeline, game->now, verdict->entry.puzzle),
        .needs_late = verdict->needs_late && verdict->standing == NULL && verdict->day == today &&
                      verdict->entry.puzzle > game->timeline.announced_through,
        .round_was_over = verdict->round_was_over,
        .disqualification = disqualification_of(state, &verdict->entry, round),
        .may_set = game->channel.organisers.count == 0 ||
                   organisers_include(&game->channel, pasted->player),
        .first_puzzle = state->first_puzzle,
        .organisers = game->channel.organisers,
        .thread_ts = pasted->thread_ts,
        .sent_day = verdict->day,
        .today = today,
        .day_end = game_instant(game, today + 1, 0),
        .early = state->early,
        .open_puzzle = open_puzzle,
        .has_played_it = has_score_for(state, open_puzzle),
        .deadline = deadline_of(game, state, open_puzzle),
        .timezone = game_format(game)->timezone,
        .readers_zone = readers_zone,
    };
    if (state->late && note.entry->outcome == OUTCOME_WRONG_DAY && verdict->day == today &&
        note.entry->puzzle == today - 1) {
        note.grace_minute = state_grace_end(state, today);
        note.grace_end = game_instant(game, today, note.grace_minute);
    }
    simple_enqueue_note(game->db, game->channel.key, pasted->player, pasted->thread_ts,
                        note_message(&note), game->now.instant, expiry_of_answer(game));
}

/* Through the entry's hole, or through `day`, when it was sent, if that is played already. */
static struct card card_through(const struct game *game, const struct game_state *state,
                                const struct entry *entry, const struct round *round, int day)
{
    int last = round_hole_index(round, entry->puzzle);
    struct submission *own = db_new(game->db, state->entry_count + 1, sizeof *own);
    size_t count = 0;
    for (size_t i = 0; i < state->entry_count; i++) {
        const struct entry *other = &state->entries[i];
        if (other->outcome == OUTCOME_PLAYED && other->puzzle != entry->puzzle) {
            own[count++] = (struct submission){.puzzle = other->puzzle, .score = other->score};
            if (other->puzzle == day && round_hole_index(round, day) > last) {
                last = round_hole_index(round, day);
            }
        }
    }
    own[count++] = (struct submission){.puzzle = entry->puzzle, .score = entry->score};
    return tally_card(round, last + 1, own, count);
}

void answer_react(const struct game *game, int64_t ts, const char *emoji)
{
    simple_enqueue_call(
        game->db, lane_of_channel(game->channel.key, LANE_REACTIONS), "reactions.add",
        json_pack("{s:s, s:s}", "timestamp", ts_format(ts).text, "name", emoji), game->now.instant);
}

void answer_post(const struct game *game, const struct player_paste *pasted, struct message *reply)
{
    if (message_is_empty(reply)) {
        return;
    }
    const struct paste *paste = &pasted->paste;
    struct ts_text own_ts = ts_format(paste->ts);
    const char *thread_ts = pasted->thread_ts;
    if (thread_ts == NULL && game->channel.options.replies == REPLIES_THREAD) {
        thread_ts = own_ts.text;
    }
    const char *edit = paste->sent_at == paste->ts
                           ? ""
                           : db_printf(game->db, ":%s", ts_format(paste->sent_at).text);
    post_enqueue(game->db, game->channel.key,
                 (struct post){
                     .event_type = "hole_scored",
                     .subject = db_printf(game->db, "share:%s%s", own_ts.text, edit),
                     .thread_ts = thread_ts,
                     .pages = json_pack("[o]", message_finish(reply)),
                     .expires_at = expiry_of_answer(game),
                     .yields = true,
                 },
                 game->now.instant);
}

static void write_reply(struct game *game, const char *player, const struct game_state *state,
                        const struct verdict *verdict, const struct round *round,
                        struct buffer *text)
{
    const struct entry *entry = &verdict->entry;
    bool announced = entry->puzzle <= game->timeline.announced_through;
    struct game_state own =
        announced ? intake_state(game, player, round->holes, (size_t)round->hole_count) : *state;
    struct reply reply = {
        .player = player,
        .entry = entry,
        .round = round,
        .card = card_through(game, &own, entry, round, verdict->day),
        .early = entry->puzzle > verdict->day,
        .late = entry->puzzle < verdict->day,
        .after_result = announced,
        .replaces = verdict->displaced != NULL,
        .opens_round = !announced && game_tell_of_round(game, round),
        .timezone = game_format(game)->timezone,
    };
    if (reply.opens_round && round != game->timeline.rounds) {
        struct agenda agenda = game_agenda(game);
        reply.result_time = agenda_result_time(&agenda, round - 1);
        reply.result_at = game_instant(game, reply.result_time.day, reply.result_time.minute);
        reply.result_is_overdue = reply.result_at <= game->now.instant;
    }
    if (text->length == 0) {
        live_board_count_reply(game);
    }
    reply_add(text, &reply);
}

void answer_share(struct game *game, const struct player_paste *pasted,
                  const struct game_state *state, const struct verdict *verdict,
                  const char *readers_zone, bool told_of_days_off, struct message *reply)
{
    const struct entry *entry = &verdict->entry;
    bool played = entry->outcome == OUTCOME_PLAYED;
    if (played && verdict->kind == VERDICT_KNOWN &&
        entry->puzzle <= game->timeline.announced_through) {
        return; /* history brought it in first, and the result has shown it since */
    }
    const struct round *round = played ? state_round_of(state, entry->puzzle) : NULL;
    bool disqualified = disqualification_of(state, entry, round) != NULL;
    if (round == NULL || disqualified) {
        if (!played || disqualified ||
            (!told_of_days_off &&
             db_day_off_note_add(game->db, game->channel.key, pasted->player))) {
            send_note(game, pasted, state, verdict, readers_zone, round);
        }
    } else if (game->channel.options.replies == REPLIES_REACTION ||
               game->channel.options.replies == REPLIES_BOARD) {
        answer_react(game, entry->ts, reply_reaction(entry->score));
        live_board_add_late(game, round, entry->puzzle);
    } else {
        write_reply(game, pasted->player, state, verdict, round, &reply->line);
    }
}
