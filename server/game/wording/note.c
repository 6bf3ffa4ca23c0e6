#include "server/game/wording/note.h"

#include "server/game/wording/setting_button.h"
#include "server/game/wording/text.h"
#include "server/slack/message.h"

static void add_day_end(struct buffer *text, const struct note *note)
{
    text_add_midnight(text, note->day_end, note->timezone, note->readers_zone);
}

static void add_todays_hole(struct buffer *text, const struct note *note)
{
    buffer_add(text, " Today's puzzle here is *");
    text_add_puzzle(text, note->today);
    buffer_add(text, "*: you can share it until ");
    add_day_end(text, note);
    buffer_add(text, ".");
}

static void add_next_hole(struct buffer *text, const struct note *note)
{
    buffer_add(text, " You can share ");
    text_add_puzzle(text, note->today + 1);
    buffer_add(text, " from ");
    add_day_end(text, note);
    buffer_add(text, ".");
}

static void add_what_is_open(struct buffer *text, const struct note *note)
{
    if (note->entry->puzzle == note->today) {
        add_next_hole(text, note);
    } else if (note->entry->puzzle < note->today) {
        add_todays_hole(text, note);
    }
}

static void explain_second(struct buffer *text, const struct note *note)
{
    if (note->standing == NULL) {
        buffer_add(text, "That share was sent before your score was struck, so it doesn't count.");
        add_todays_hole(text, note);
        return;
    }
    buffer_printf(text, "You already have *%s/6* for ", text_score(note->standing->score));
    text_add_puzzle(text, note->entry->puzzle);
    buffer_add(text, note->entry->sent_at < note->standing->sent_at
                         ? ". This earlier share reached me too late to change a finished round."
                         : ", and only your first share of the day counts.");
    add_what_is_open(text, note);
}

static void explain_wrong_day(struct buffer *text, const struct note *note)
{
    int puzzle = note->entry->puzzle;
    buffer_add(text, "That's ");
    text_add_puzzle(text, puzzle);
    if (puzzle == note->today + 1) {
        buffer_add(text, ", tomorrow's puzzle here, so it doesn't count yet. Share it again from ");
        add_day_end(text, note);
        buffer_add(text, ".");
        return;
    }
    buffer_add(text, puzzle > note->sent_day
                         ? ", which hadn't opened here when you sent it, so it doesn't count."
                         : ", an earlier day's puzzle, so it doesn't count.");
    add_todays_hole(text, note);
}

/* Someone may have tomorrow's score already, from another time zone or while `early` was on. */
static enum outcome cause_of(const struct note *note)
{
    bool repeats = note->entry->outcome == OUTCOME_EARLY && note->standing != NULL &&
                   note->standing->sent_at < note->entry->sent_at;
    return repeats ? OUTCOME_SECOND : note->entry->outcome;
}

static void explain(struct buffer *text, const struct note *note)
{
    switch (cause_of(note)) {
    case OUTCOME_PLAYED:
        buffer_add(text, "Weekends are off in this channel, so ");
        text_add_puzzle(text, note->entry->puzzle);
        buffer_add(text, " is not a hole. Your score counts for your statistics.");
        break;
    case OUTCOME_LATE:
        text_add_puzzle(text, note->entry->puzzle);
        buffer_add(text, " reached me too late: its round is over, and a result never changes. "
                         "Your score is kept for your statistics.");
        add_what_is_open(text, note);
        break;
    case OUTCOME_SECOND:
        explain_second(text, note);
        break;
    case OUTCOME_ARCHIVE:
        buffer_add(text, "That's a puzzle from the archive, so it doesn't count.");
        add_todays_hole(text, note);
        break;
    case OUTCOME_BAD_GRID:
        buffer_printf(text,
                      "That grid doesn't match its %s/6, so it doesn't count. "
                      "Copy your result from Wordle again, and paste it unchanged.",
                      text_score(note->entry->score));
        add_todays_hole(text, note);
        break;
    default:
        explain_wrong_day(text, note);
        break;
    }
}

json_t *note_message(const struct note *note)
{
    struct message message = {0};
    explain(&message.line, note);
    message_end_line(&message, LINE_MRKDWN);
    if (cause_of(note) == OUTCOME_EARLY && note->entry->puzzle == note->today + 1) {
        message_printf(&message, LINE_HINT,
                       "Already tomorrow where you are? Allow early time zones before then, and "
                       "this one counts as it is.");
        setting_button_add(&message, "Allow early time zones", "early", "on");
    }
    return message_finish(&message);
}
