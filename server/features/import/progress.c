#include "server/features/import/import.h"

#include "core/golf/verdict.h"
#include "server/game/recall.h"
#include "server/game/wording/settings.h"
#include "server/game/wording/text.h"
#include "server/slack/message.h"

static void add_findings(struct buffer *text, const struct progress *progress)
{
    text_add_count(text, progress->found, "new score");
    if (progress->reached_day >= 0) {
        struct calendar_date date = calendar_date(progress->reached_day);
        buffer_printf(text, ", back to %d %.3s %d", date.day, calendar_month_name(date.month),
                      date.year);
    }
    buffer_add(text, ".");
}

static void add_skipped(struct buffer *text, const json_t *skipped)
{
    const struct {
        const char *member;
        const char *cause;
    } causes[] = {
        {outcome_name(OUTCOME_SECOND), "not a player's first of the day"},
        {outcome_name(OUTCOME_EARLY), "sent the day before"},
        {SKIPPED_MORNING_AFTER, "sent the morning after"},
        {outcome_name(OUTCOME_WRONG_DAY), "of another day's puzzle"},
        {outcome_name(OUTCOME_ARCHIVE), "from the archive"},
        {outcome_name(OUTCOME_BAD_GRID), "with a grid that doesn't match"},
        {outcome_name(OUTCOME_VOIDED), "struck or corrected"},
    };
    struct buffer list = {0};
    int total = 0;
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++) {
        int count = (int)json_int_at(skipped, causes[i].member);
        if (count > 0) {
            buffer_printf(&list, "%s%d %s", total > 0 ? ", " : "", count, causes[i].cause);
        }
        total += count;
    }
    if (total > 0) {
        buffer_add(text, "\nI skipped ");
        text_add_count(text, total, "share");
        buffer_printf(text, ": %s.", list.bytes);
    }
    buffer_release(&list);
}

json_t *progress_message(const struct progress *progress)
{
    struct message message = {0};
    int replaced = (int)json_int_at(progress->skipped, SKIPPED_FILE_DIFFERED);
    if (progress->unstored || progress->error != NULL) {
        buffer_add(&message.line, "📚 *The import stopped:* ");
        if (progress->unstored) {
            buffer_add(&message.line, "my database would not take more scores. I kept ");
        } else {
            buffer_add(&message.line, "Slack would not let me read on (");
            text_add_escaped(&message.line, progress->error);
            buffer_add(&message.line, "). I kept ");
        }
        add_findings(&message.line, progress);
        buffer_add(&message.line, " `/wordle import` tries again, and counts nothing twice.");
        buffer_add(&message.line,
                   progress->unstored ? " If that fails, tell whoever runs me." : "");
    } else if (!progress->ended) {
        buffer_add(&message.line, "📚 *Importing this channel's earlier shares…*");
        if (progress->reached_day >= 0) {
            buffer_add(&message.line, " So far ");
            add_findings(&message.line, progress);
        }
    } else if (progress->found == 0 && replaced == 0) {
        buffer_add(&message.line,
                   "📚 *Import finished:* I found no scores that I didn't have already.");
    } else {
        buffer_add(&message.line, "📚 *Import finished:* ");
        add_findings(&message.line, progress);
        buffer_add(&message.line, " See `/wordle stats` and `/wordle leaders all`.");
    }
    if (progress->ended) {
        if (replaced > 0) {
            buffer_add(&message.line, "\nI replaced ");
            text_add_count(&message.line, replaced, "score");
            buffer_add(&message.line,
                       " from an imported file, where the player's own share says otherwise.");
        }
        add_skipped(&message.line, progress->skipped);
        if (progress->wants_early) {
            setting_button_add(&message, "Allow early time zones", "early", "on");
        }
        if (progress->wants_late) {
            setting_button_add(&message, "Allow late shares", "late", "on");
        }
    }
    return message_finish(&message);
}

json_t *progress_refusal(bool not_in_channel, const char *error)
{
    if (not_in_channel) {
        return message_of_mrkdwn("I can't import a channel that I'm not in. Invite me, and then "
                                 "try `/wordle import` again.");
    }
    struct message message = {0};
    buffer_add(&message.line, "The import did not start: Slack would not let me post here (");
    text_add_escaped(&message.line, error);
    buffer_add(&message.line, ").");
    return message_finish(&message);
}
