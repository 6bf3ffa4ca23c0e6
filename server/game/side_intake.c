#include "server/game/side_intake.h"

#include "db/golf/repeats.h"
#include "db/side/scores.h"
#include "server/game/answer.h"
#include "server/game/membership.h"
#include "server/game/names.h"
#include "server/game/wording/side.h"
#include "server/outbox/simple.h"

/* A share, and what was asked of Postgres to judge it. */
struct side_candidate {
    struct side_score sent;
    const char *thread_ts;
    bool recalled;   /* not from its own event, so it gets no answer now */
    bool guessed;    /* an edited message, taken as first sent: it gives way to any other */
    bool unreadable; /* it has no score, and can only get a note */
    struct db_rows *clocks;
    struct db_rows *stored;
    struct db_rows *person;

    const struct side_score *standing; /* once it has been judged; or NULL */
    struct side_candidate *next;
};

void side_intake_add(struct db *db, struct side_intake *intake, const struct player_paste *pasted,
                     const struct side_paste *side)
{
    const struct paste *paste = &pasted->paste;
    for (size_t i = 0; i < side->count + (side->unreadable.game != NULL && !paste->recalled); i++) {
        const struct side_share *share = i < side->count ? &side->shares[i] : &side->unreadable;
        struct side_candidate *candidate = db_new(db, 1, sizeof *candidate);
        *candidate = (struct side_candidate){
            .sent = {share->game, share->day, pasted->player, .score = share->score,
                     .ts = paste->ts, .sent_at = paste->sent_at},
            .thread_ts = pasted->thread_ts,
            .recalled = paste->recalled,
            .guessed = paste->guessed,
            .unreadable = i == side->count,
        };
        *(intake->last != NULL ? &intake->last->next : &intake->first) = candidate;
        intake->last = candidate;
    }
}

/* A loop for each statement, so that each is executed once. */
void side_intake_request(struct db *db, struct channel_key key, const struct side_intake *intake)
{
    for (struct side_candidate *each = intake->first; each != NULL; each = each->next) {
        each->clocks = db_formats_request(db, key, each->sent.sent_at);
    }
    for (struct side_candidate *each = intake->first; each != NULL; each = each->next) {
        each->stored = db_side_request(db, key, &each->sent);
    }
    for (struct side_candidate *each = intake->first; each != NULL; each = each->next) {
        each->person = db_person_request(db, key.team, each->sent.player);
    }
}

/* The requests saw nothing of what the candidates before this one have done. */
static const struct side_score *find_standing(struct db *db, const struct side_intake *intake,
                                              const struct side_candidate *candidate)
{
    const struct side_score *sent = &candidate->sent;
    struct side_score *stored = db_new(db, 1, sizeof *stored);
    const struct side_score *standing = db_side_read(candidate->stored, stored) ? stored : NULL;
    for (const struct side_candidate *each = intake->first; each != candidate; each = each->next) {
        if (each->sent.game == sent->game && each->sent.day == sent->day &&
            strcmp(each->sent.player, sent->player) == 0) {
            standing = each->standing;
        }
    }
    return standing;
}

/* Nothing is stored for such a share, so a repeat is known as a repeated command is. */
static void send_note(const struct game *game, const struct side_candidate *candidate)
{
    const struct side_score *sent = &candidate->sent;
    const char *subject = db_printf(game->db, "unreadable %s", ts_format(sent->ts).text);
    if (db_heard_first(game->db, game->channel.key, subject, game->now.instant)) {
        simple_enqueue_note(game->db, game->channel.key, sent->player, candidate->thread_ts,
                            side_note_unreadable(sent->game), game->now.instant,
                            expiry_of_answer(game));
    }
}

/* True if the player had no score for that puzzle, and now has. */
static bool decide(struct game *game, struct side_candidate *candidate)
{
    struct side_score *sent = &candidate->sent;
    const struct side_score *standing = candidate->standing;
    struct person person = db_person_read(candidate->person);
    struct moment moment = {.instant = sent->sent_at};
    if (db_formats_read(game->db, candidate->clocks, NULL, &moment.local) == 0 ||
        sent->ts <= person.erased_at || sent->day < person.first_side_day ||
        (candidate->guessed && standing != NULL)) {
        return false;
    }
    int sent_day = timeline_time_at(&game->timeline, moment).day;
    enum side_verdict verdict = side_judge(sent, sent_day, standing);
    bool answered = standing != NULL && standing->ts == sent->ts && standing->answered;
    bool reacts = !answered && !candidate->recalled;
    if (candidate->unreadable && verdict == SIDE_COUNTS && standing == NULL) {
        send_note(game, candidate);
    }
    if (candidate->unreadable || verdict == SIDE_IGNORED || (verdict == SIDE_KNOWN && !reacts)) {
        return false;
    }
    sent->voided_at = standing != NULL ? standing->voided_at : 0;
    sent->withdrawn = standing != NULL && standing->withdrawn;
    sent->answered = answered || reacts;
    candidate->standing = sent;
    db_side_write(game->db, game->channel.key, sent);
    membership_note_share(game, sent_day, candidate->recalled ? 0 : sent->sent_at);
    names_ask_if_missing(game->db, game->channel.key.team, sent->player, &person,
                         game->now.instant);
    if (reacts) {
        answer_react(game, sent->ts, sent->game->reaction);
    }
    return standing == NULL || standing->struck;
}

size_t side_intake_decide(struct game *game, const struct side_intake *intake)
{
    size_t scores = 0;
    for (struct side_candidate *each = intake->first; each != NULL; each = each->next) {
        if (side_names_have(&game->channel.options.games, each->sent.game)) {
            each->standing = find_standing(game->db, intake, each);
            scores += decide(game, each);
        }
    }
    return scores;
}

size_t side_intake_recall(struct game *game, const json_t *messages)
{
    struct side_intake intake = {0};
    bool wanted = side_names_have_any(&game->channel.options.games);
    size_t size = wanted ? json_array_size(messages) : 0;
    /* Edited messages are tried again as first sent, after all others. */
    for (size_t i = 0; i < 2 * size; i++) {
        const json_t *message = json_array_get(messages, i < size ? i : i - size);
        struct player_paste pasted;
        struct side_paste side;
        struct paste *paste = &pasted.paste;
        if (player_paste_read(message, 0, &pasted, &side) == MESSAGE_HAS_SHARE &&
            (i < size || paste->sent_at != paste->ts)) {
            paste->recalled = true;
            paste->guessed = i >= size;
            paste->sent_at = paste->guessed ? paste->ts : paste->sent_at;
            side_intake_add(game->db, &intake, &pasted, &side);
        }
    }
    side_intake_request(game->db, game->channel.key, &intake);
    return side_intake_decide(game, &intake);
}
