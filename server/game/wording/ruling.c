#include "server/game/wording/ruling.h"

#include "core/side/scores.h"
#include "server/game/wording/side.h"
#include "server/game/wording/text.h"

/* "Wordle 2,011", "Queens on 21 Dec" */
static void add_puzzle(struct buffer *text, const struct ruling *ruling)
{
    if (ruling->side != NULL) {
        buffer_printf(text, "%s on ", ruling->side->title);
        text_add_date(text, ruling->strike.puzzle, ruling->today);
    } else {
        text_add_puzzle(text, ruling->strike.puzzle);
    }
}

static void add_strokes(struct buffer *text, const struct ruling *ruling, int strokes)
{
    if (ruling->side != NULL) {
        side_add_score(text, ruling->side, side_score_of(ruling->side, strokes));
    } else {
        buffer_printf(text, "%s/6", text_score(strokes));
    }
}

static void add_score(struct buffer *text, const struct ruling *ruling, const struct entry *entry)
{
    buffer_add(text, ruling->side != NULL ? "result, *" : "*");
    add_strokes(text, ruling, entry->score);
    buffer_add(text, ruling->side != NULL ? "*, in " : "* for ");
    add_puzzle(text, ruling);
}

/* "Wordle 2,011 (Monday 21 Dec)" */
static void add_day(struct buffer *text, const struct ruling *ruling)
{
    add_puzzle(text, ruling);
    if (ruling->side == NULL) {
        buffer_printf(text, " (%s ", calendar_weekday_name(ruling->strike.puzzle));
        text_add_date(text, ruling->strike.puzzle, ruling->today);
        buffer_add(text, ")");
    }
}

static json_t *finish_with_hole(struct message *message, const struct ruling *ruling)
{
    if (ruling->disqualified) {
        buffer_add(&message->line, " They are disqualified for that day, so it counts for nothing "
                                   "unless they are reinstated.");
    } else if (ruling->is_earlier) {
        buffer_add(&message->line, " The rounds before round 1 are played out again with that.");
    } else if (ruling->was_hole != ruling->is_hole) {
        buffer_add(&message->line,
                   ruling->is_hole ? " That makes the day a hole."
                                   : " That was the day's only score, so it is no longer a hole.");
    } else if (!ruling->is_hole && ruling->side == NULL) {
        buffer_add(&message->line, " That day is not a hole, so this changes only statistics.");
    }
    return message_finish(message);
}

json_t *ruling_voided(const struct ruling *ruling, const struct entry *entry)
{
    struct message message = {0};
    if (ruling->organiser != NULL) {
        buffer_printf(&message.line, "🚩 <@%s> struck <@%s>'s ", ruling->organiser, ruling->player);
    } else {
        buffer_printf(&message.line, "🚩 <@%s> withdrew their ", ruling->player);
    }
    add_score(&message.line, ruling, entry);
    buffer_add(&message.line, ".");
    if (entry->puzzle >= ruling->today) {
        buffer_printf(&message.line, " They can share it again in a new message%s.",
                      ruling->organiser != NULL ? "" : ", but not with a better score");
    }
    return finish_with_hole(&message, ruling);
}

json_t *ruling_exchanged(const struct ruling *ruling)
{
    struct message message = {0};
    buffer_printf(&message.line, "🚩 <@%s> withdrew their ", ruling->player);
    add_score(&message.line, ruling, ruling->strike.submission);
    buffer_printf(&message.line, ". The %s/6 that they shared after it counts instead.",
                  text_score(ruling->score));
    return message_finish(&message);
}

json_t *ruling_restored(const struct ruling *ruling)
{
    struct message message = {0};
    buffer_printf(&message.line, "🚩 <@%s> restored <@%s>'s ", ruling->organiser, ruling->player);
    add_score(&message.line, ruling, ruling->strike.struck);
    buffer_add(&message.line, ".");
    if (ruling->strike.submission != NULL) {
        buffer_printf(&message.line, " The %s/6 that they shared after it no longer counts.",
                      text_score(ruling->strike.submission->score));
    }
    return finish_with_hole(&message, ruling);
}

static void add_new_score(struct buffer *text, const struct ruling *ruling)
{
    buffer_add(text, "*");
    if (ruling->score == 0) {
        buffer_add(text, "none");
    } else {
        add_strokes(text, ruling, ruling->score);
    }
    buffer_add(text, "*.");
}

json_t *ruling_corrected(const struct ruling *ruling)
{
    struct message message = {0};
    buffer_printf(&message.line, "🚩 <@%s> corrected <@%s>'s score for ", ruling->organiser,
                  ruling->player);
    add_day(&message.line, ruling);
    const struct entry *old = ruling->strike.submission;
    if (old != NULL && old->score != ruling->score) {
        buffer_add(&message.line, " from ");
        add_strokes(&message.line, ruling, old->score);
    }
    buffer_add(&message.line, " to ");
    add_new_score(&message.line, ruling);
    return finish_with_hole(&message, ruling);
}

json_t *ruling_disqualified(const struct ruling *ruling, struct period days)
{
    struct message message = {0};
    buffer_printf(&message.line, "🚩 <@%s> disqualified <@%s> ", ruling->organiser, ruling->player);
    text_add_period(&message.line, days, ruling->today);
    buffer_add(&message.line, ".");
    return message_finish(&message);
}

json_t *ruling_reinstated(const struct ruling *ruling)
{
    struct message message = {0};
    buffer_printf(&message.line, "🚩 <@%s> reinstated <@%s>. All their scores count again.",
                  ruling->organiser, ruling->player);
    return message_finish(&message);
}

json_t *ruling_disqualified_already(const struct ruling *ruling, struct period days)
{
    struct message message = {0};
    buffer_printf(&message.line, "Nothing to change: <@%s> is already disqualified ",
                  ruling->player);
    text_add_period(&message.line, days, ruling->today);
    buffer_add(&message.line, ".");
    return message_finish(&message);
}

json_t *ruling_nothing_to_reinstate(const struct ruling *ruling)
{
    struct message message = {0};
    buffer_printf(&message.line, "Nothing to change: <@%s> is not disqualified.", ruling->player);
    return message_finish(&message);
}

static json_t *explain_lack(const struct ruling *ruling, const char *lack, const char *more)
{
    struct message message = {0};
    if (ruling->strike.closed) {
        add_puzzle(&message.line, ruling);
        buffer_add(&message.line,
                   " has closed here. An organiser can still change it, by naming the day.");
        return message_finish(&message);
    }
    if (ruling->organiser != NULL) {
        buffer_printf(&message.line, "<@%s> has %s for ", ruling->player, lack);
    } else {
        buffer_printf(&message.line, "You have %s for ", lack);
    }
    add_puzzle(&message.line, ruling);
    buffer_add(&message.line, more);
    if (ruling->strike.puzzle >= ruling->today && ruling->strike.struck == NULL) {
        buffer_add(&message.line, ruling->organiser != NULL
                                      ? " For an earlier day, name it after the player."
                                      : " For an earlier day, ask an organiser.");
    }
    return message_finish(&message);
}

json_t *ruling_nothing_to_void(const struct ruling *ruling)
{
    return explain_lack(ruling, "no score",
                        ruling->strike.struck != NULL ? ": it is struck already."
                                                      : ", so nothing was struck.");
}

json_t *ruling_nothing_to_unvoid(const struct ruling *ruling)
{
    const struct entry *standing = ruling->strike.submission;
    if (ruling->side != NULL && standing != NULL && standing->voided_at != 0) {
        struct message message = {0};
        buffer_printf(&message.line, "<@%s>'s earlier score for ", ruling->player);
        add_puzzle(&message.line, ruling);
        buffer_add(&message.line, " has been replaced, so only `/wordle correct` can put it back.");
        return message_finish(&message);
    }
    return explain_lack(ruling, "no struck score", ", so nothing was restored.");
}

json_t *ruling_is_corrected(const struct ruling *ruling)
{
    struct message message = {0};
    buffer_add(&message.line, "An organiser has corrected that score for ");
    add_puzzle(&message.line, ruling);
    buffer_add(&message.line, ", so only `/wordle correct` can change it.");
    return message_finish(&message);
}

json_t *ruling_corrected_already(const struct ruling *ruling)
{
    struct message message = {0};
    buffer_printf(&message.line, "Nothing to change: <@%s>'s score for ", ruling->player);
    add_day(&message.line, ruling);
    buffer_add(&message.line, " is already corrected to ");
    add_new_score(&message.line, ruling);
    return message_finish(&message);
}

json_t *ruling_day_not_open(const struct ruling *ruling)
{
    struct message message = {0};
    buffer_add(&message.line, "Nothing has changed. ");
    add_day(&message.line, ruling);
    buffer_add(&message.line, ruling->strike.puzzle > ruling->today
                                  ? " hasn't opened here yet."
                                  : " is from before the game began.");
    return message_finish(&message);
}

json_t *ruling_appeal_refused(const struct ruling *ruling, enum appeal appeal)
{
    struct message message = {0};
    buffer_add(&message.line, "Nothing has changed: ");
    if (appeal == APPEAL_TOO_LATE) {
        add_puzzle(&message.line, ruling);
        buffer_add(&message.line, " has closed here.");
    } else if (ruling->strike.submission != NULL) {
        buffer_add(&message.line, "you have ");
        add_score(&message.line, ruling, ruling->strike.submission);
        buffer_add(&message.line, ".");
    } else {
        buffer_add(&message.line, "that message can no longer count for ");
        add_puzzle(&message.line, ruling);
        buffer_add(&message.line, ".");
    }
    return message_finish(&message);
}
