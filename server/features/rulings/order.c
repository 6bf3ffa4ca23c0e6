/*
 * The job's payload is the order, with any `thread_ts` of its command. The confirming button holds
 * the same and, as `shown` and `shown_at`, the checksum and the time of the changes that it showed.
 */
#include "server/features/rulings/order.h"

#include "core/shares/share.h"
#include "db/golf/repeats.h"
#include "db/workspaces/people.h"
#include "server/game/game.h"
#include "server/game/recount.h"
#include "server/game/wording/amendment.h"
#include "server/outbox/lanes.h"
#include "server/slack/fields.h"

/* For less than a press is remembered. */
static const int64_t CONFIRMABLE_FOR = INSTANT_HOUR;

static const char DEED[] = "change a result";

static void enqueue(struct game *game, json_t *payload)
{
    job_enqueue(game->db, &RULING_JOB, lane_of_channel(game->channel.key, LANE_RULINGS), payload,
                game->now.instant);
}

json_t *order_place(struct game_action *action, const struct ruling_order *order)
{
    struct game *game = action->game;
    if (order->side != NULL || order->days.first == RULING_OPEN_DAY ||
        (order->days.first > game->timeline.announced_through &&
         order->days.first > game_crowned_through(game))) {
        return rulings_tell(game, order->player, rulings_apply(game, order));
    }
    enqueue(game, json_pack("{s:i, s:s, s:s, s:i, s:i, s:i, s:s*}", "kind", order->kind,
                            "organiser", order->organiser, "player", order->player, "first",
                            order->days.first, "last", order->days.last, "score", order->score,
                            "thread_ts", json_text_at(action->interaction->payload, "thread_ts")));
    return NULL;
}

/* False if the payload is no order. */
static bool read_order(const json_t *payload, struct ruling_order *order)
{
    int64_t kind = json_int_at(payload, "kind");
    int64_t first = json_int_at(payload, "first");
    int64_t last = json_int_at(payload, "last");
    int64_t score = json_int_at(payload, "score");
    *order = (struct ruling_order){(enum ruling_kind)kind,
                                   slack_id_at(payload, "organiser"),
                                   slack_id_at(payload, "player"),
                                   {(int)first, (int)last},
                                   .score = (int)score};
    return kind >= 0 && kind < RULING_KINDS && order->organiser != NULL && order->player != NULL &&
           first >= 0 && first <= PUZZLE_MAX && first <= last && last <= PERIOD_UNENDING &&
           score >= 0 && score <= SCORE_FAILED;
}

static json_t *ask_first(const struct job *job, const json_t *line,
                         const struct amendment *amendments)
{
    struct message message = {0};
    message_printf(&message, LINE_MRKDWN,
                   "*This would change who won.* If you confirm, I'll tell the channel:\n%s",
                   json_text_at(line, "text"));
    json_t *order = json_copy(job->payload);
    json_set_text(order, "shown_at", ts_format(job->now).text);
    return amendment_ask(&message, amendments, order, CONFIRM_ACTION, CANCEL_ACTION);
}

/* Makes the ruling and its recount, and undoes both unless the organiser has seen the effect. */
static json_t *carry_out(struct game *game, const struct job *job)
{
    struct ruling_order order;
    if (!read_order(job->payload, &order)) {
        return NULL;
    }
    db_savepoint(game->db);
    struct ruling_outcome outcome = rulings_apply(game, &order);
    const struct amendment *amendments = recount_run(game);
    if (amendments != NULL &&
        amendment_checksum(amendments) != json_int_at(job->payload, "shown")) {
        db_roll_back_to_savepoint(game->db);
        json_t *question = ask_first(job, outcome.message, amendments);
        json_decref(outcome.message);
        return question;
    }
    json_t *refusal = rulings_tell(game, order.player, outcome);
    recount_post(game, amendments);
    game_save(game);
    return refusal;
}

static enum job_step finish(struct db *db, struct job *job, const json_t *reply)
{
    (void)reply;
    return recount_finish_order(db, job, carry_out);
}

const struct job_kind RULING_JOB = {
    .name = "ruling",
    .queue = QUEUE_RECOUNTS,
    .prepare = job_prepare_no_call,
    .finish = finish,
    .finish_locks = true,
};

static json_t *confirm(struct game_action *action, void *order)
{
    struct game *game = action->game;
    int64_t shown_at = 0;
    if (!slack_ts_at(order, "shown_at", &shown_at) ||
        game->now.instant > shown_at + CONFIRMABLE_FOR) {
        return message_of_mrkdwn(
            "Nothing has changed, since that was over an hour ago. Please type the command again.");
    }
    struct db_rows *person =
        db_person_request(game->db, game->channel.key.team, json_text_at(order, "player"));
    if (db_person_read(person).erased_at >= shown_at) {
        return message_of_mrkdwn("Nothing has changed: that player has since been forgotten.");
    }
    if (db_heard_first(game->db, game->channel.key,
                       db_printf(game->db, "ruling %s", ts_format(shown_at).text),
                       game->now.instant)) {
        json_set_text(order, "organiser", action->user);
        enqueue(game, json_incref(order));
    }
    return NULL;
}

json_t *order_confirm_button(const struct interaction *interaction)
{
    json_t *order = json_loads(interaction->text, 0, NULL);
    json_t *answer = read_order(order, &(struct ruling_order){0})
                         ? action_run(interaction, DEED, confirm, order)
                         : NULL;
    json_decref(order);
    return answer;
}

static json_t *cancel(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    interaction_respond(db, interaction, message_of_mrkdwn("Nothing has changed."), true);
    return NULL;
}

json_t *order_cancel_button(const struct interaction *interaction)
{
    return interaction_transact(interaction, cancel, NULL);
}
