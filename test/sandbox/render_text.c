#include "test/sandbox/render.h"

#include "test/sandbox/emoji.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    DAY_SECONDS = 86400,
    ROW_LETTERS = 5,
};

static const char *const entities[][2] = {{"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}};

static const struct date_part {
    const char *token;
    const char *layout; /* `#` is the day of the month, or in a time the hour */
} date_parts[] = {
    {"{date_num}", "%Y-%m-%d"},
    {"{date}", "%B #, %Y"},
    {"{date_short}", "%b #, %Y"},
    {"{date_long}", "%A, %B #, %Y"},
    {"{date_pretty}", "%B #, %Y"},
    {"{date_short_pretty}", "%b #, %Y"},
    {"{date_long_pretty}", "%A, %B #, %Y"},
    {"{time}", "#:%M %p"},
    {"{time_secs}", "#:%M:%S %p"},
};

/* Writes the replacement for the start of `text`, if any, and returns the bytes it replaces. */
static size_t substitute(FILE *out, const char *text, const char *const (*table)[2], size_t count)
{
    for (size_t i = 0; *text == *table[0][0] && i < count; i++) {
        if (text_starts(text, table[i][0])) {
            fputs(table[i][1], out);
            return strlen(table[i][0]);
        }
    }
    return 0;
}

static int64_t day_number(time_t instant)
{
    struct tm local = {0};
    localtime_r(&instant, &local);
    return timegm(&local) / DAY_SECONDS;
}

static void write_date_part(const struct render *render, const struct date_part *part,
                            time_t instant)
{
    static const char *const near[] = {"yesterday", "today", "tomorrow"};
    if (strstr(part->token, "_pretty")) {
        int64_t index = day_number(instant) - day_number(travel_now(render->chat)) + 1;
        if (index >= 0 && index < (int64_t)COUNT_OF(near)) {
            fputs(near[index], render->out);
            return;
        }
    }
    struct tm local = {0};
    char line[64] = "";
    localtime_r(&instant, &local);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    strftime(line, sizeof line, part->layout, &local);
#pragma GCC diagnostic pop
    int number = text_starts(part->token, "{time") ? (local.tm_hour + 11) % 12 + 1 : local.tm_mday;
    for (const char *at = line; *at; at++) {
        if (*at == '#') {
            fprintf(render->out, "%d", number);
        } else {
            fputc(*at, render->out);
        }
    }
}

/* `token` is `SECONDS^FORMAT`, perhaps followed by `^LINK`. */
static void write_date(const struct render *render, const char *token)
{
    char *format = NULL;
    time_t instant = (time_t)strtoll(token, &format, 10);
    travel_use_zone(render->zone);
    for (format += *format == '^'; *format && *format != '^';) {
        size_t i = 0;
        while (i < COUNT_OF(date_parts) && !text_starts(format, date_parts[i].token)) {
            i++;
        }
        if (i < COUNT_OF(date_parts)) {
            write_date_part(render, &date_parts[i], instant);
            format += strlen(date_parts[i].token);
        } else {
            fputc(*format++, render->out);
        }
    }
}

/* Writes `<target|label>`, and returns its length. */
static size_t write_link(const struct render *render, const char *text)
{
    size_t length = strcspn(text, ">");
    if (!text[length]) {
        return 0;
    }
    char *target = text_format("%.*s", (int)length - 1, text + 1);
    char *label = strchr(target, '|');
    if (label) {
        *label++ = '\0';
    }
    if (*target == '@') {
        fprintf(render->out, "@%s", transcript_user_name(render->chat, target + 1));
    } else if (*target == '#') {
        fprintf(render->out, "#%s", transcript_channel_name(render->chat, target + 1));
    } else if (text_starts(target, "!date^")) {
        write_date(render, target + strlen("!date^"));
    } else if (*target == '!') {
        fprintf(render->out, "@%s", target + 1);
    } else {
        fputs(label ? label : target, render->out);
    }
    free(target);
    return length + 1;
}

/* On a terminal `*this*` is bold; a transcript keeps the marks. */
static size_t write_bold_mark(const struct render *render, const char *text, char before,
                              bool *bold)
{
    bool opens =
        strchr(" \n(_", before) && text[1] != ' ' && text[1 + strcspn(text + 1, "*\n")] == '*';
    if (!render->chat->colour || (!*bold && !opens)) {
        return 0;
    }
    *bold = !*bold;
    fputs(*bold ? "\033[1m" : "\033[22m", render->out);
    return 1;
}

/* Whether the code span at `text` is a row of a board: a word, a space and the word's marks. */
static bool is_row(const char *text)
{
    return strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ROW_LETTERS &&
           text[ROW_LETTERS + 1] == ' ';
}

static void write_tiles(FILE *out, const char *letters, const char *marks)
{
    static const char *const tiles[][2] = {{"●", "30;42"}, {"○", "30;43"}, {"×", "97;100"}};
    for (int i = 0; i < ROW_LETTERS; i++) {
        size_t kind = 0;
        while (kind < COUNT_OF(tiles) && !text_starts(marks, tiles[kind][0])) {
            kind++;
        }
        bool marked = kind < COUNT_OF(tiles);
        fprintf(out, "\033[%sm %c \033[39;49m", marked ? tiles[kind][1] : "39", letters[i]);
        marks += marked ? strlen(tiles[kind][0]) : 0;
    }
}

/* On a terminal a code span loses its backticks, and a board's word becomes coloured tiles. */
static size_t write_code(const struct render *render, const char *text)
{
    size_t length = 1 + strcspn(text + 1, "`\n");
    if (!render->chat->colour || text[length] != '`') {
        return 0;
    }
    size_t start = 1;
    if (is_row(text)) {
        write_tiles(render->out, text + 1, text + ROW_LETTERS + 2);
        start += ROW_LETTERS;
    }
    fputs("\033[36m", render->out);
    for (const char *at = text + start; at < text + length;) {
        size_t used = substitute(render->out, at, entities, COUNT_OF(entities));
        if (used == 0 && (unsigned char)*at >= ' ') {
            fputc(*at, render->out);
        }
        at += used > 0 ? used : 1;
    }
    fputs("\033[39m", render->out);
    return length + 1;
}

void render_text(const struct render *render, const char *text, bool markup)
{
    bool bold = false;
    for (char before = ' '; *text; before = text[-1]) {
        size_t used = emoji_write_picture(render->out, text) +
                      substitute(render->out, text, entities, COUNT_OF(entities));
        if (markup && *text == '<') {
            used = write_link(render, text);
        } else if (markup && *text == '`') {
            used = write_code(render, text);
        } else if (markup && *text == '*') {
            used = write_bold_mark(render, text, before, &bold);
        }
        if (used == 0 && ((unsigned char)*text >= ' ' || *text == '\n')) {
            fputc(*text, render->out);
        }
        text += used > 0 ? used : 1;
    }
}

void render_text_object(const struct render *render, const json_t *object)
{
    render_text(render, field_text(object, "text"), field_is(object, "type", "mrkdwn"));
}
