#include "server/game/recall.h"

#include "db/golf/imports.h"
#include "server/game/intake.h"
#include "server/game/side_intake.h"

/* A message's verdicts. The second is zeroed unless its text was also tried as first sent. */
struct verdicts {
    struct verdict as_it_stands;
    struct verdict as_first_sent;
};

/* History has only the newest text. */
static bool guess_original(const json_t *message, struct paste *paste)
{
    if (paste->sent_at == paste->ts) {
        return false;
    }
    const json_t *text = json_object_get(message, "text");
    paste->sent_at = paste->ts;
    paste->guessed = true;
    return paste_read_text(paste, json_string_value(text), json_string_length(text));
}

/* A thread's pages repeat its parent, and replies that were also sent to the channel. */
static bool is_also_in_channel(const json_t *message, const char *thread_ts)
{
    return thread_ts != NULL && (json_text_is(message, "ts", thread_ts) ||
                                 json_text_is(message, "subtype", "thread_broadcast"));
}

static void count(json_t *skipped, const char *cause)
{
    json_object_set_new(skipped, cause, json_integer(json_int_at(skipped, cause) + 1));
}

static void count_if_skipped(struct game *game, const struct verdict *verdict, json_t *skipped)
{
    enum outcome outcome = verdict->entry.outcome;
    const struct entry *displaced = verdict->displaced;
    if (displaced != NULL) {
        count(skipped, SKIPPED_DISPLACED);
        if (!db_score_is_from_file(game->db, game->channel.key, displaced->ts, displaced->puzzle)) {
            outcome = OUTCOME_SECOND;
        } else if (displaced->score != verdict->entry.score) {
            count(skipped, SKIPPED_FILE_DIFFERED);
        }
    }
    if (outcome_is_submission(outcome) || outcome == OUTCOME_REMARK) {
        return;
    }
    count(skipped, verdict->needs_late ? SKIPPED_MORNING_AFTER : outcome_name(outcome));
    /* A refusal that was stored stands, however often it is read. */
    if (verdict->kind == VERDICT_IGNORE) {
        game->channel.import_missed_early |= outcome == OUTCOME_EARLY;
        game->channel.import_missed_late |= verdict->needs_late;
        game->changed = true;
    }
}

size_t recall_shares(struct game *game, const json_t *messages, const char *thread_ts,
                     json_t *skipped)
{
    size_t size = json_array_size(messages);
    struct player_paste *player_pastes = db_new(game->db, 2 * size, sizeof *player_pastes);
    struct verdicts *verdicts = db_new(game->db, size, sizeof *verdicts);
    size_t paste_count = 0;
    /* Guesses come last, since they give way to any other score. */
    for (size_t i = 0; i < 2 * size; i++) {
        bool guess = i >= size;
        const json_t *message = json_array_get(messages, guess ? i - size : i);
        struct player_paste pasted;
        if (player_paste_read(message, 0, &pasted, NULL) == MESSAGE_HAS_SHARE &&
            (!guess || guess_original(message, &pasted.paste))) {
            pasted.paste.recalled = true;
            pasted.verdict = guess ? &verdicts[i - size].as_first_sent : &verdicts[i].as_it_stands;
            player_pastes[paste_count++] = pasted;
        }
    }
    size_t submissions = intake_take(game, player_pastes, paste_count);
    for (size_t i = 0; skipped != NULL && i < size; i++) {
        bool guessed = verdicts[i].as_first_sent.entry.ts != 0;
        const struct verdict *verdict =
            guessed ? &verdicts[i].as_first_sent : &verdicts[i].as_it_stands;
        if (verdict->entry.ts != 0 && !is_also_in_channel(json_array_get(messages, i), thread_ts)) {
            count_if_skipped(game, verdict, skipped);
        }
    }
    return submissions + side_intake_recall(game, messages);
}
