#include "core/import/chat.h"

#include "core/shares/share.h"
#include "core/side/scan.h"
#include "core/text/character.h"

enum {
    SHARE_LENGTH_MIN = 10,
    STAMP_BYTES_MAX = 72,
    STAMP_NUMBERS_MIN = 5, /* a date and a time; a copied message's, in brackets, has no year */
    STAMP_WORDS_MAX = 4,
    OPENING_LINES = 12, /* a chat that was cut out of a longer one may start inside a share */
};

struct share_search {
    struct findings *findings; /* NULL only to count */
    const struct chat_message *message;
    size_t count;
};

static void take_share(const struct share *share, void *context)
{
    static const enum import_skip REASONS[] = {
        [SHARE_ARCHIVE] = SKIP_ARCHIVE,
        [SHARE_GRID_MISMATCH] = SKIP_BAD_GRID,
        [SHARE_REMARK] = SKIP_REMARK,
    };
    struct share_search *scan = context;
    const struct chat_message *message = scan->message;
    scan->count++;
    if (scan->findings == NULL) {
        return;
    }
    if (share->flaw == SHARE_SOUND || (share->flaw == SHARE_REMARK && message->in_table)) {
        struct found_score score = {.days = {share->puzzle, share->puzzle, share->puzzle},
                                    .score = share->score,
                                    .hard = share->hard};
        findings_add(scan->findings, message->id, message->name, score);
    } else {
        findings_skip(scan->findings, REASONS[share->flaw]);
    }
}

static void escape_as_slack(const char *text, size_t length, struct buffer *out)
{
    size_t start = 0;
    for (size_t at = 0; at < length; at++) {
        static const char *const ENTITIES[] = {['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;"};
        if (text[at] == '&' || text[at] == '<' || text[at] == '>') {
            buffer_add_bytes(out, &text[start], at - start);
            buffer_add(out, ENTITIES[(size_t)text[at]]);
            start = at + 1;
        }
    }
    buffer_add_bytes(out, &text[start], length - start);
}

size_t chat_read_message(struct findings *findings, const struct chat_message *message)
{
    struct share_search scan = {findings, message, 0};
    const char *text = message->text;
    size_t length = message->length;
    if (length < SHARE_LENGTH_MIN) {
        return 0;
    }
    struct buffer escaped = {0};
    if (!message->from_slack) {
        escape_as_slack(text, length, &escaped);
        text = escaped.bytes;
        length = escaped.length;
    }
    share_scan(text, length, take_share, &scan);
    struct side_share shares[SIDE_SHARES_MAX];
    size_t count = side_scan(text, length, shares);
    for (const struct side_share *share = shares; share < shares + count; share++) {
        if (share->nameless && written_date_orders_near(&message->sent, share->day, 1) == 0) {
            continue;
        }
        scan.count++;
        if (findings != NULL) {
            findings_add(findings, message->id, message->name,
                         (struct found_score){share->game,
                                              {share->day, share->day, share->day},
                                              share->score,
                                              .hard = false});
        }
    }
    buffer_release(&escaped);
    return scan.count;
}

bool chat_has_share(const char *text)
{
    return chat_read_message(NULL, &(struct chat_message){.text = text, .length = strlen(text)}) >
           0;
}

/* Whether this sign ends a stamp: `]`, or with a space after it a dash or, on old phones, `:`. */
static bool ends_stamp(struct character sign, struct character before, struct character after)
{
    bool dash = (sign.code == '-' || sign.code == 0x2013) && before.kind == CHARACTER_SPACE;
    return (dash || sign.code == ':') && after.kind == CHARACTER_SPACE;
}

/*
 * Returns where the line's `[1/7/25, 8:31:44 AM]` or `07.01.25, 09:10 -` ends, or else 0. Every
 * language has its own, so this asks only for enough numbers, few words, and no sign of a CSV.
 */
static size_t read_stamp(const char *line, size_t length, struct written_date *date)
{
    struct character next = character_read(line, length, 0);
    bool bracketed = next.code == '[';
    size_t start = bracketed ? next.end : 0;
    next = character_read(line, length, start);
    struct character before = {CHARACTER_SPACE, ' ', start};
    size_t numbers = 0;
    size_t words = 0;
    while (next.kind != CHARACTER_END && next.end < STAMP_BYTES_MAX && words <= STAMP_WORDS_MAX &&
           (bracketed || numbers > 0 || next.kind == CHARACTER_DIGIT)) {
        struct character after = character_read(line, length, next.end);
        if (numbers + bracketed >= STAMP_NUMBERS_MIN &&
            (bracketed ? next.code == ']' : ends_stamp(next, before, after))) {
            char stamp[STAMP_BYTES_MAX] = "";
            memcpy(stamp, &line[start], before.end - start);
            *date = written_date_read(plain_of(stamp).text);
            return next.end;
        }
        if (next.code == '\t' || next.code == ';' || next.code == '"' || next.code == '|' ||
            (next.code == ',' && !bracketed && numbers >= STAMP_NUMBERS_MIN)) {
            break;
        }
        numbers += next.kind == CHARACTER_DIGIT && before.kind != CHARACTER_DIGIT;
        words += next.kind == CHARACTER_LETTER && before.kind != CHARACTER_LETTER;
        before = next;
        next = after;
    }
    return 0;
}

/* Returns where the text begins after `Ada: `, or 0 for a notice, which has no sender. */
static size_t read_sender(const char *line, size_t length, size_t at, struct buffer *name)
{
    /* A tilde marks someone who is not among the phone's contacts. */
    struct character next = character_read(line, length, at);
    for (; next.kind == CHARACTER_SPACE || next.code == '~';
         next = character_read(line, length, at)) {
        at = next.end;
    }
    buffer_clear(name);
    while (next.kind != CHARACTER_END) {
        struct character after = character_read(line, length, next.end);
        if (next.code == ':' && (after.kind == CHARACTER_SPACE || after.kind == CHARACTER_END)) {
            const char *colon = &line[next.end - 1];
            buffer_add_bytes(name, &line[at], (size_t)(colon - &line[at]));
            return after.end;
        }
        next = after;
    }
    return 0;
}

static void end_message(struct findings *findings, struct chat_message *message, const char *end)
{
    if (message->text != NULL) {
        message->length = (size_t)(end - message->text);
        chat_read_message(findings, message);
    }
}

bool chat_read_whatsapp(struct findings *findings, const char *text, size_t length)
{
    struct chat_message message = {.id = ""};
    struct buffer name = {0};
    size_t before = findings->score_count;
    bool stamped = false;
    const char *end = text + length;
    const char *line = text;
    for (uint32_t number = 1;
         line < end && (stamped || number <= OPENING_LINES) && !findings_are_hopeless(findings);
         number++) {
        size_t size = 0;
        while (line + size < end && line[size] != '\n' && line[size] != '\r') {
            size++;
        }
        struct written_date sent;
        size_t stamp = read_stamp(line, size, &sent);
        if (stamp > 0) {
            end_message(findings, &message, line);
            size_t start = read_sender(line, size, stamp, &name);
            message.name = buffer_text(&name);
            message.text = start > 0 ? line + start : NULL;
            message.sent = sent;
            findings->place.line = number;
            stamped = true;
        }
        line += size;
        line += line + 1 < end && line[0] == '\r' && line[1] == '\n' ? 2 : line < end;
    }
    end_message(findings, &message, end);
    buffer_release(&name);
    if (stamped) {
        findings->shape = before == 0 ? SHAPE_WHATSAPP : findings->shape;
        findings_refuse(findings, TROUBLE_NO_SHARES, NULL);
    }
    return stamped;
}
