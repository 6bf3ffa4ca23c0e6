#include "server/features/import/progress.h"

#include "server/game/wording/text.h"
#include "server/slack/message.h"

static void add_findings(struct buffer *text, const struct progress *progress)
{
    text_add_count(text, progress->found, "new score");
    if (progress->reached_day >= 0) {
        struct calendar_date date = calendar_date(progress->reached_day);
        buffer_printf(text, ", back to %d %s %d", date.day, calendar_month_name(date.month),
                      date.year);
    }
    buffer_add(text, ".");
}

json_t *progress_message(const struct progress *progress)
{
    struct message message = {0};
    if (progress->state == PROGRESS_STOPPED) {
        buffer_add(&message.line, "📚 *The import stopped:* Slack would not let me read on (");
        text_add_escaped(&message.line, progress->error);
        buffer_add(&message.line, "). I kept ");
        add_findings(&message.line, progress);
        buffer_add(&message.line, " `/wordle import` tries again, and counts nothing twice.");
    } else if (progress->state == PROGRESS_READING) {
        buffer_add(&message.line, "📚 *Importing this channel's earlier shares…*");
        if (progress->reached_day >= 0) {
            buffer_add(&message.line, " So far ");
            add_findings(&message.line, progress);
        }
    } else if (progress->found == 0) {
        buffer_add(&message.line,
                   "📚 *Import finished:* I found no scores that I didn't have already.");
    } else {
        buffer_add(&message.line, "📚 *Import finished:* ");
        add_findings(&message.line, progress);
        buffer_add(&message.line, " See `/wordle stats` and `/wordle leaders all`.");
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
