#include "server/features/side/intake.h"

#include "core/side/scan.h"
#include "db/side/scores.h"
#include "server/game/delivery.h"
#include "server/game/membership.h"
#include "server/game/names.h"
#include "server/outbox/lanes.h"
#include "server/outbox/simple.h"

/* A share of a game that is on, and what was asked of Postgres to judge it. */
struct candidate {
    struct side_score sent;
    bool recalled; /* not from its own event, so it gets no reaction now */
    struct db_rows *clocks;
    struct db_rows *stored;
    struct db_rows *person;

    const struct side_score *standing; /* once it has been judged; or NULL */
    struct candidate *next;
};

struct intake {
    struct game *game;
    struct candidate *first;
    struct candidate *last;
};

static size_t scan(const json_t *message, struct side_share shares[SIDE_SHARES_MAX])
{
    const json_t *text = json_object_get(message, "text");
    return side_scan(json_string_value(text), json_string_length(text), shares);
}

/* `origin` says who sent the message, and when. */
static void add_message(struct intake *intake, const json_t *message, const struct delivery *origin)
{
    struct side_share shares[SIDE_SHARES_MAX];
    size_t count = scan(message, shares);
    for (const struct side_share *share = shares; share < shares + count; share++) {
        if (!side_names_have(&intake->game->channel.options.games, share->game)) {
            continue;
        }
        struct candidate *candidate = db_new(intake->game->db, 1, sizeof *candidate);
        candidate->sent = (struct side_score){.game = share->game,
                                              .day = share->day,
                                              .player = origin->player,
                                              .score = share->score,
                                              .ts = origin->claim.ts,
                                              .sent_at = origin->claim.sent_at};
        candidate->recalled = origin->claim.recalled;
        *(intake->last != NULL ? &intake->last->next : &intake->first) = candidate;
        intake->last = candidate;
    }
}

/* A loop for each statement, so that each is executed once. */
static void request(const struct intake *intake)
{
    struct db *db = intake->game->db;
    struct channel_key key = intake->game->channel.key;
    for (struct candidate *each = intake->first; each != NULL; each = each->next) {
        each->clocks = db_formats_request(db, key, each->sent.sent_at);
    }
    for (struct candidate *each = intake->first; each != NULL; each = each->next) {
        each->stored = db_side_request(db, key, &each->sent);
    }
    for (struct candidate *each = intake->first; each != NULL; each = each->next) {
        each->person = db_person_request(db, key.team, each->sent.player);
    }
}

/* The requests saw nothing of what the candidates before this one have done. */
static const struct side_score *find_standing(const struct intake *intake,
                                              const struct candidate *candidate)
{
    const struct side_score *sent = &candidate->sent;
    struct side_score *stored = db_new(intake->game->db, 1, sizeof *stored);
    const struct side_score *standing = db_side_read(candidate->stored, stored) ? stored : NULL;
    for (const struct candidate *each = intake->first; each != candidate; each = each->next) {
        if (each->sent.game == sent->game && each->sent.day == sent->day &&
            strcmp(each->sent.player, sent->player) == 0) {
            standing = each->standing;
        }
    }
    return standing;
}

static void react(const struct game *game, const struct side_score *score)
{
    simple_enqueue_call(game->db, lane_of_channel(game->channel.key, LANE_REACTIONS),
                        "reactions.add",
                        json_pack("{s:s, s:s}", "timestamp", ts_format(score->ts).text, "name",
                                  score->game->reaction),
                        game->now.instant);
}

/* True if the player had no score for that puzzle, and now has. */
static bool decide(const struct intake *intake, struct candidate *candidate)
{
    struct game *game = intake->game;
    struct side_score *sent = &candidate->sent;
    const struct side_score *standing = candidate->standing = find_standing(intake, candidate);
    struct person person = db_person_read(candidate->person);
    struct moment moment = {.instant = sent->sent_at};
    if (db_formats_read(game->db, candidate->clocks, NULL, &moment.local) == 0 ||
        sent->ts <= person.erased_at || sent->day < person.first_side_day) {
        return false;
    }
    int sent_day = timeline_time_at(&game->timeline, moment).day;
    enum side_verdict verdict = side_judge(sent, sent_day, standing);
    bool answered = standing != NULL && standing->ts == sent->ts && standing->answered;
    bool reacts = !answered && !candidate->recalled;
    if (verdict == SIDE_IGNORED || (verdict == SIDE_KNOWN && !reacts)) {
        return false;
    }
    sent->voided_at = standing != NULL ? standing->voided_at : 0;
    sent->answered = answered || reacts;
    candidate->standing = sent;
    db_side_write(game->db, game->channel.key, sent);
    membership_note_share(game, sent_day, candidate->recalled ? 0 : sent->sent_at);
    names_ask_if_missing(game->db, game->channel.key.team, sent->player, &person,
                         game->now.instant);
    if (reacts) {
        react(game, sent);
    }
    return standing == NULL || standing->struck;
}

static size_t decide_all(const struct intake *intake)
{
    size_t scores = 0;
    for (struct candidate *each = intake->first; each != NULL; each = each->next) {
        scores += decide(intake, each);
    }
    return scores;
}

size_t side_take_history(struct game *game, const json_t *messages)
{
    struct intake intake = {.game = game};
    bool wanted = side_names_have_any(&game->channel.options.games);
    for (size_t i = 0; wanted && i < json_array_size(messages); i++) {
        struct delivery origin;
        if (delivery_read_origin(json_array_get(messages, i), 0, &origin)) {
            origin.claim.recalled = true;
            add_message(&intake, json_array_get(messages, i), &origin);
        }
    }
    request(&intake);
    return decide_all(&intake);
}

bool side_event_has_share(const json_t *envelope)
{
    const json_t *body = json_object_get(envelope, "event");
    struct versions versions = delivery_versions(body);
    struct side_share shares[SIDE_SHARES_MAX];
    struct delivery origin;
    return scan(versions.message, shares) > 0 && !json_text_is(body, "channel_type", "im") &&
           delivery_read_origin(versions.message, 0, &origin);
}

/* An edit's old text goes first, so that it beats the new one in either order of events (G15). */
static void add_event(struct intake *intake, const json_t *body)
{
    struct versions versions = delivery_versions(body);
    struct delivery origin;
    struct delivery old;
    delivery_read_origin(versions.message, versions.changed_at, &origin);
    if (delivery_read_origin(versions.previous, 0, &old) && old.claim.ts == origin.claim.ts) {
        old.claim.recalled = true;
        add_message(intake, versions.previous, &old);
    }
    origin.claim.recalled = versions.message != body && origin.claim.sent_at == origin.claim.ts;
    add_message(intake, versions.message, &origin);
}

void side_take_event(struct db *db, const struct event *event)
{
    struct channel_key key = {event->team, slack_id_at(event->body, "channel")};
    struct game game;
    struct intake intake = {.game = &game};
    /* Only looking at first, so that a game that is off neither starts a channel nor locks it. */
    if (!game_view(&game, db, key, event->now)) {
        key.channel = db_side_current_channel(db, key);
        if (!game_view(&game, db, key, event->now)) {
            return;
        }
    }
    add_event(&intake, event->body);
    if (intake.first == NULL) {
        return;
    }
    struct game_request locked = game_request(db, key, CHANNEL_LOCK, event->now);
    request(&intake);
    if (game_receive(&game, db, locked)) {
        decide_all(&intake);
        game_save(&game);
    }
}
