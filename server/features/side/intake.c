#include "server/features/side/side.h"

#include <stdlib.h>

#include "core/base/memory.h"
#include "core/side/scan.h"
#include "db/side/scores.h"
#include "server/game/membership.h"
#include "server/game/names.h"
#include "server/game/player_paste.h"
#include "server/game/share_queue.h"
#include "server/outbox/lanes.h"
#include "server/outbox/simple.h"

/* What one version of a message holds. */
struct version {
    struct side_share shares[SIDE_SHARES_MAX];
    size_t count;
    struct player_paste origin;
};

/* An event that waits for its commit. */
struct queued {
    struct arrival *arrival;
    struct version previous; /* of an edit */
    struct version current;
};

/* A share, and what was asked of Postgres to judge it. */
struct candidate {
    struct side_score sent;
    bool recalled; /* not from its own event, so it gets no reaction now */
    struct db_rows *clocks;
    struct db_rows *stored;
    struct db_rows *person;

    const struct side_score *standing; /* once it has been judged; or NULL */
    struct candidate *next;
};

struct side_intake {
    struct game *game; /* not yet, while it requests */
    struct candidate *first;
    struct candidate *last;
};

/* False unless it is a person's message with a share. */
static bool read_version(struct version *version, const json_t *message, int64_t changed_at)
{
    const json_t *text = json_object_get(message, "text");
    version->count = side_scan(json_string_value(text), json_string_length(text), version->shares);
    return version->count > 0 && player_paste_read_origin(message, changed_at, &version->origin);
}

static void add_version(struct db *db, struct side_intake *intake, const struct version *version,
                        const char *player)
{
    const struct paste *paste = &version->origin.paste;
    for (size_t i = 0; i < version->count; i++) {
        const struct side_share *share = &version->shares[i];
        struct candidate *candidate = db_new(db, 1, sizeof *candidate);
        candidate->sent = (struct side_score){.game = share->game,
                                              .day = share->day,
                                              .player = player,
                                              .score = share->score,
                                              .ts = paste->ts,
                                              .sent_at = paste->sent_at};
        candidate->recalled = paste->recalled;
        *(intake->last != NULL ? &intake->last->next : &intake->first) = candidate;
        intake->last = candidate;
    }
}

/* A loop for each statement, so that each is executed once. */
static void request(struct db *db, struct channel_key key, const struct side_intake *intake)
{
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
static const struct side_score *find_standing(const struct side_intake *intake,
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
static bool decide(const struct side_intake *intake, struct candidate *candidate)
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

static size_t decide_all(struct game *game, struct side_intake *intake)
{
    size_t scores = 0;
    intake->game = game;
    for (struct candidate *each = intake->first; each != NULL; each = each->next) {
        scores +=
            side_names_have(&game->channel.options.games, each->sent.game) && decide(intake, each);
    }
    return scores;
}

size_t side_take_history(struct game *game, const json_t *messages)
{
    struct side_intake intake = {0};
    bool wanted = side_names_have_any(&game->channel.options.games);
    for (size_t i = 0; wanted && i < json_array_size(messages); i++) {
        struct version version;
        if (read_version(&version, json_array_get(messages, i), 0)) {
            version.origin.paste.recalled = true;
            add_version(game->db, &intake, &version, version.origin.player);
        }
    }
    request(game->db, game->channel.key, &intake);
    return decide_all(game, &intake);
}

/* An edit's old text goes first, so that it beats the new one in either order of events. */
static void *request_events(struct db *db, struct channel_key key,
                            const struct share_event *const *events, size_t count)
{
    struct side_intake *intake = db_new(db, 1, sizeof *intake);
    for (size_t i = 0; i < count; i++) {
        const struct queued *queued = events[i]->other_shares;
        add_version(db, intake, &queued->previous, events[i]->pasted.player);
        add_version(db, intake, &queued->current, events[i]->pasted.player);
    }
    request(db, key, intake);
    return intake;
}

static void decide_events(struct game *game, void *intake)
{
    decide_all(game, intake);
}

static const struct other_intake INTAKE = {request_events, decide_events};

static void answer(void *context, bool committed)
{
    struct queued *queued = context;
    events_answer(queued->arrival, committed);
    free(queued);
}

void side_take_message(struct arrival *arrival)
{
    const json_t *body = json_object_get(arrival->payload, "event");
    struct versions versions = player_paste_versions(body);
    struct version current;
    if (!read_version(&current, versions.message, versions.changed_at) ||
        json_text_is(body, "channel_type", "im")) {
        arrival_accept(arrival, NULL);
        return;
    }
    struct channel_key key = {slack_event_team(arrival->payload), slack_id_at(body, "channel")};
    if (key.team == NULL || key.channel == NULL) {
        arrival_refuse(arrival, ARRIVAL_MALFORMED, "the message lacks a valid team_id or channel");
        return;
    }
    struct paste *paste = &current.origin.paste;
    paste->recalled = versions.message != body && paste->sent_at == paste->ts;
    struct queued *queued = memory_new(1, sizeof *queued);
    *queued = (struct queued){.arrival = arrival, .current = current};
    struct version *old = &queued->previous;
    if (!read_version(old, versions.previous, 0) || old->origin.paste.ts != paste->ts) {
        old->count = 0;
    }
    old->origin.paste.recalled = true;
    struct share_event event = {
        .key = key, .pasted = current.origin, .other = &INTAKE, .other_shares = queued};
    share_queue_add(arrival->inbound->shares, &event, arrival->deadline_ms, answer, queued);
}
