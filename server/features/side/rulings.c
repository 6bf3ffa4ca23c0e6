#include "server/features/side/side.h"

#include "core/text/typed_day.h"
#include "db/side/scores.h"
#include "server/game/game.h"
#include "server/game/names.h"
#include "server/game/wording/misreading.h"

/* Writes the line about it. Returns the post's event type, or NULL if the line is a refusal. */
typedef const char *ruling(struct buffer *line, const struct game_action *action,
                           const struct side_appeal *appeal, struct side_score *score, bool stored);

static void add_subject(struct buffer *line, const struct game_action *action,
                        const struct side_score *score)
{
    buffer_printf(line, "<@%s>'s score in ", score->player);
    side_add_puzzle(line, score->game, score->day, game_today(action->game));
}

static const char *strike(struct buffer *line, const struct game_action *action,
                          const struct side_appeal *appeal, struct side_score *score, bool stored)
{
    (void)appeal;
    if (!stored || score->struck) {
        buffer_printf(line, "Nothing to void: <@%s> has no score in ", score->player);
        side_add_puzzle(line, score->game, score->day, game_today(action->game));
        buffer_add(line, ".");
        return NULL;
    }
    int64_t now = action->game->now.instant;
    score->voided_at = now > score->sent_at ? now : score->sent_at; /* Slack's clock may be ahead */
    score->struck = true;
    score->corrected = false;
    buffer_printf(line, "🚩 <@%s> struck ", action->user);
    add_subject(line, action, score);
    buffer_add(line, ", which was ");
    side_add_score(line, score->game, score->score);
    buffer_add(line, ". Their next share of it counts, if sent as a new message.");
    return "score_voided";
}

static const char *restore(struct buffer *line, const struct game_action *action,
                           const struct side_appeal *appeal, struct side_score *score, bool stored)
{
    (void)appeal;
    if (!stored || !score->struck || score->corrected) {
        buffer_add(line, "Nothing to bring back: ");
        add_subject(line, action, score);
        buffer_add(line, " is not void. `/wordle correct` can set it.");
        return NULL;
    }
    score->struck = false;
    buffer_printf(line, "🚩 <@%s> restored ", action->user);
    add_subject(line, action, score);
    buffer_add(line, ": ");
    side_add_score(line, score->game, score->score);
    buffer_add(line, ".");
    return "score_restored";
}

static const char *amend(struct buffer *line, const struct game_action *action,
                         const struct side_appeal *appeal, struct side_score *score, bool stored)
{
    (void)stored;
    score->ts = score->sent_at = action->game->now.instant;
    score->corrected = score->answered = true;
    score->struck = appeal->score < 0;
    score->score = score->struck ? 0 : appeal->score;
    buffer_printf(line, "🚩 <@%s> %s ", action->user, score->struck ? "removed" : "set");
    add_subject(line, action, score);
    if (!score->struck) {
        buffer_add(line, " to ");
        side_add_score(line, score->game, score->score);
    }
    buffer_add(line, ".");
    return "score_corrected";
}

/* False, with the reason in `line`, unless the appeal names a day that can have a score. */
static bool read_day(struct buffer *line, const struct side_appeal *appeal, int today, int *day)
{
    struct reading reading = appeal->day[0] == '\0' ? reading_understood(today)
                                                    : typed_day(appeal->day, today, DAY_PAST);
    *day = reading.value;
    if (reading.outcome != READING_UNDERSTOOD) {
        buffer_add(line, "Nothing has changed. ");
        buffer_add(line, misreading_text(&reading));
        for (size_t i = 0; i < reading.choice_count; i++) {
            buffer_printf(line, "%s `%s`%s", i == 0 ? " Do you mean" : " or", reading.choices[i],
                          i + 1 == reading.choice_count ? "?" : "");
        }
    } else if (*day > today + 1 || *day < 0 || *day < calendar_day(appeal->game->first)) {
        buffer_add(line, "Nobody can have played ");
        side_add_puzzle(line, appeal->game, *day, today);
        buffer_add(line, ".");
    }
    return line->length == 0;
}

static json_t *rule(struct game_action *action, const struct side_appeal *appeal, ruling *act)
{
    struct game *game = action->game;
    struct db *db = game->db;
    struct channel_key key = game->channel.key;
    struct message message = {0};
    struct side_score score = {.game = appeal->game, .player = appeal->player};
    if (!read_day(&message.line, appeal, game_today(game), &score.day)) {
        return message_finish(&message);
    }
    struct db_rows *rows = db_side_request(db, key, &score);
    struct person person = db_person_read(db_person_request(db, key.team, score.player));
    bool stored = db_side_read(rows, &score);
    if (!stored && !side_names_have(&game->channel.options.games, score.game)) {
        side_add_if_off(&message, &game->channel.options.games, score.game);
        return message_finish(&message);
    }
    const char *event_type = act(&message.line, action, appeal, &score, stored);
    if (event_type == NULL) {
        return message_finish(&message);
    }
    db_side_write(db, key, &score);
    names_ask_if_missing(db, key.team, score.player, &person, game->now.instant);
    game_tell(game, event_type, db_printf(db, "%s:%s", score.game->name, score.player),
              message_finish(&message));
    return NULL;
}

json_t *side_void(struct game_action *action, void *appeal)
{
    return rule(action, appeal, strike);
}

json_t *side_unvoid(struct game_action *action, void *appeal)
{
    return rule(action, appeal, restore);
}

json_t *side_correct(struct game_action *action, void *appeal)
{
    return rule(action, appeal, amend);
}
