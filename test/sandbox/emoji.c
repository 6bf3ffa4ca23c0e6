#include "test/sandbox/emoji.h"

#include <string.h>

enum form {
    SHORTCODE,
    PICTURE,
};

static const char *const emoji[][2] = {
    {":large_green_square:", "🟩"},
    {":large_yellow_square:", "🟨"},
    {":large_orange_square:", "🟧"},
    {":large_blue_square:", "🟦"},
    {":black_large_square:", "⬛"},
    {":white_large_square:", "⬜"},
    {":golf:", "⛳"},
    {":trophy:", "🏆"},
    {":tada:", "🎉"},
    {":eagle:", "🦅"},
    {":bird:", "🐦"},
    {":fire:", "🔥"},
    {":crown:", "👑"},
    {":dart:", "🎯"},
    {":star:", "⭐"},
    {":wave:", "👋"},
    {":first_place_medal:", "🥇"},
    {":second_place_medal:", "🥈"},
    {":third_place_medal:", "🥉"},
    {":white_check_mark:", "✅"},
    {":x:", "❌"},
    {":checkered_flag:", "🏁"},
    {":alarm_clock:", "⏰"},
    {":hourglass_flowing_sand:", "⏳"},
    {":bar_chart:", "📊"},
    {":game_die:", "🎲"},
    {":lock:", "🔒"},
    {":sunrise:", "🌅"},
    {":pizza:", "🍕"},
};

static const char *const *find(const char *text, enum form form)
{
    bool may_be = form == SHORTCODE ? *text == ':' : *text == '\xE2' || *text == '\xF0';
    for (size_t i = 0; may_be && i < COUNT_OF(emoji); i++) {
        if (text_starts(text, emoji[i][form])) {
            return emoji[i];
        }
    }
    return NULL;
}

static size_t convert(FILE *out, const char *text, enum form from, enum form to)
{
    const char *const *found = find(text, from);
    if (found) {
        fputs(found[to], out);
    }
    return found ? strlen(found[from]) : 0;
}

size_t emoji_write_picture(FILE *out, const char *text)
{
    return convert(out, text, SHORTCODE, PICTURE);
}

size_t emoji_write_shortcode(FILE *out, const char *text)
{
    return convert(out, text, PICTURE, SHORTCODE);
}

/* One that is not known, from U+1F000 on, counts as the first of the table. */
size_t emoji_stored_length(const char *text)
{
    size_t length = text_characters(text);
    for (; *text; text++) {
        const char *const *found = find(text, PICTURE);
        if (found || text_starts(text, "\xF0\x9F")) {
            length += strlen((found ? found : emoji[0])[SHORTCODE]) - 1;
        }
    }
    return length;
}

bool emoji_has_shortcode(const char *text)
{
    while (*text && !find(text, SHORTCODE)) {
        text++;
    }
    return *text != '\0';
}
