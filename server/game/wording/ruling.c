#include "server/game/wording/ruling.h"

#include "server/game/wording/text.h"
#include "server/slack/message.h"

static void add_score(struct buffer *text, const struct ruling *ruling, const struct entry *entry)
{
    buffer_printf(text, "<@%s>'s *%s/6* for ", ruling->player, text_score(entry->score));
    text_add_puzzle(text, entry->puzzle);
}

json_t *ruling_voided(const struct ruling *ruling)
{
    struct message message = {0};
    buffer_printf(&message.line, "🚩 <@%s> struck ", ruling->official);
    add_score(&message.line, ruling, ruling->strike.submission);
    buffer_add(&message.line, ". Their next share of it counts, if sent as a new message.");
    if (ruling->hole_changed) {
        buffer_add(&message.line,
                   "\nThat was its only score, so it is not a hole until someone plays it.");
    }
    return message_finish(&message);
}

json_t *ruling_restored(const struct ruling *ruling)
{
    struct message message = {0};
    buffer_printf(&message.line, "🚩 <@%s> restored ", ruling->official);
    add_score(&message.line, ruling, ruling->strike.struck);
    buffer_add(&message.line, ".");
    if (ruling->strike.submission != NULL) {
        buffer_printf(&message.line, " The %s/6 that they shared after it no longer counts.",
                      text_score(ruling->strike.submission->score));
    }
    if (ruling->hole_changed) {
        buffer_add(&message.line, " It is a hole again.");
    }
    return message_finish(&message);
}

json_t *ruling_confirmation(const struct ruling *ruling, bool voided)
{
    struct message message = {0};
    buffer_add(&message.line, "Done: ");
    add_score(&message.line, ruling, voided ? ruling->strike.submission : ruling->strike.struck);
    buffer_add(&message.line,
               voided ? " is struck. `/wordle unvoid` brings it back until its day ends."
                      : " counts again.");
    return message_finish(&message);
}

static json_t *explain_lack(const struct ruling *ruling, const char *lack, const char *more)
{
    struct message message = {0};
    if (ruling->strike.closed) {
        text_add_puzzle(&message.line, ruling->strike.puzzle);
        buffer_add(&message.line, " has closed here, so its scores can no longer change.");
    } else {
        buffer_printf(&message.line, "<@%s> has %s for ", ruling->player, lack);
        text_add_puzzle(&message.line, ruling->strike.puzzle);
        buffer_add(&message.line, more);
    }
    return message_finish(&message);
}

json_t *ruling_nothing_to_void(const struct ruling *ruling)
{
    return explain_lack(ruling, "no score",
                        ruling->strike.struck != NULL
                            ? ": it is struck already."
                            : ", and earlier days can't be changed. Nothing was struck.");
}

json_t *ruling_nothing_to_unvoid(const struct ruling *ruling)
{
    return explain_lack(ruling, "no struck score",
                        ", and earlier days can't be changed. Nothing was restored.");
}
