#include "server/slack/blocks.h"

#include <inttypes.h>
#include <string.h>

#include "core/shares/share.h"

static json_t *plain_text(const char *text)
{
    return json_pack("{s:s, s:s, s:b}", "type", "plain_text", "text", text, "emoji", false);
}

/* Verbatim, or Slack would turn a bare @here into a notification. */
static json_t *mrkdwn_text(const char *text)
{
    return json_pack("{s:s, s:s, s:b}", "type", "mrkdwn", "text", text, "verbatim", true);
}

json_t *block_mrkdwn(const char *text)
{
    return json_pack("{s:s, s:o}", "type", "section", "text", mrkdwn_text(text));
}

json_t *block_plain(const char *text)
{
    return json_pack("{s:s, s:o}", "type", "section", "text", plain_text(text));
}

json_t *block_context(const char *mrkdwn)
{
    return json_pack("{s:s, s:[o]}", "type", "context", "elements", mrkdwn_text(mrkdwn));
}

json_t *block_plain_context(const char *text)
{
    return json_pack("{s:s, s:[o]}", "type", "context", "elements", plain_text(text));
}

json_t *block_header(const char *text)
{
    return json_pack("{s:s, s:o}", "type", "header", "text", plain_text(text));
}

json_t *block_button(const char *label, const char *action_id, const char *value)
{
    return json_pack("{s:s, s:o, s:s, s:s*}", "type", "button", "text", plain_text(label),
                     "action_id", action_id, "value", value);
}

json_t *block_actions(json_t *elements)
{
    return json_pack("{s:s, s:o}", "type", "actions", "elements", elements);
}

json_t *message_new(const char *text, json_t *blocks)
{
    return json_pack("{s:s, s:o, s:b, s:s, s:b, s:b}", "text", text, "blocks", blocks, "mrkdwn",
                     false, "parse", "none", "unfurl_links", false, "unfurl_media", false);
}

json_t *message_of_mrkdwn(const char *mrkdwn)
{
    struct buffer text = {0};
    text_add_without_bold(&text, mrkdwn);
    json_t *message = message_new(buffer_text(&text), json_pack("[o]", block_mrkdwn(mrkdwn)));
    buffer_release(&text);
    return message;
}

json_t *message_finish(struct buffer *mrkdwn)
{
    json_t *message = message_of_mrkdwn(buffer_text(mrkdwn));
    buffer_release(mrkdwn);
    return message;
}

void message_add_block(json_t *message, json_t *block)
{
    json_array_append_new(json_object_get(message, "blocks"), block);
}

void text_add_escaped(struct buffer *text, const char *untrusted)
{
    while (*untrusted != '\0') {
        size_t plain = strcspn(untrusted, "&<>");
        buffer_add_bytes(text, untrusted, plain);
        untrusted += plain;
        if (*untrusted == '&') {
            buffer_add(text, "&amp;");
        } else if (*untrusted != '\0') {
            buffer_add(text, *untrusted == '<' ? "&lt;" : "&gt;");
        }
        untrusted += *untrusted != '\0';
    }
}

void text_add_without_bold(struct buffer *text, const char *mrkdwn)
{
    while (*mrkdwn != '\0') {
        size_t plain = strcspn(mrkdwn, "*");
        buffer_add_bytes(text, mrkdwn, plain);
        mrkdwn += plain + strspn(mrkdwn + plain, "*");
    }
}

/* Hebrew, Arabic and their neighbours: U+0580 to U+07FF. */
static bool has_right_to_left_letters(const char *name)
{
    return strpbrk(name, "\xD6\xD7\xD8\xD9\xDA\xDB\xDC\xDD\xDE\xDF") != NULL;
}

void text_add_name(struct buffer *text, const char *name, const char *user)
{
    text_add_escaped(text, name != NULL ? name : user);
    if (name != NULL && has_right_to_left_letters(name)) {
        buffer_add(text, "\xE2\x80\x8E"); /* U+200E, or the card after it would read backwards */
    }
}

void text_add_puzzle(struct buffer *text, int puzzle)
{
    if (puzzle >= 1000) {
        buffer_printf(text, "Wordle %d,%03d", puzzle / 1000, puzzle % 1000);
    } else {
        buffer_printf(text, "Wordle %d", puzzle);
    }
}

void text_add_count(struct buffer *text, int count, const char *noun)
{
    buffer_printf(text, "%d %s%s", count, noun, count == 1 ? "" : "s");
}

void text_add_card(struct buffer *text, const struct card *card)
{
    for (int hole = 0; hole < card->hole_count; hole++) {
        buffer_printf(text, "%s%d", hole > 0 ? " + " : "", card->scores[hole]);
    }
    if (card->hole_count > 1) {
        buffer_printf(text, " = %d", card->total);
    }
}

void text_add_to_par(struct buffer *text, const struct card *card)
{
    int over = card->total - SCORE_PAR * card->hole_count;
    if (over == 0) {
        buffer_add(text, "level par");
    } else {
        buffer_printf(text, "%d %s par", over > 0 ? over : -over, over > 0 ? "over" : "under");
    }
}

const char *text_score(int score)
{
    static const char *const SCORES[] = {"1", "2", "3", "4", "5", "6", "X"};
    return SCORES[score - 1];
}

void text_add_time(struct buffer *text, int64_t instant, bool with_day, int minute,
                   const char *timezone)
{
    buffer_printf(text, "<!date^%" PRId64 "^%s|%02d:%02d %s>", instant / INSTANT_SECOND,
                  with_day ? "{date_short_pretty} at {time}" : "{time}", minute / 60, minute % 60,
                  timezone);
}
