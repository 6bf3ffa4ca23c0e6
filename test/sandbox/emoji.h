/* The emoji that the sandbox knows. Slack stores and sends each as its shortcode. */
#pragma once

#include "test/sandbox/fields.h"

/* These write the other form of an emoji that starts `text`, and return the bytes it took, or 0. */
size_t emoji_write_picture(FILE *out, const char *text);
size_t emoji_write_shortcode(FILE *out, const char *text);

/* The characters of the text once its emoji are shortcodes. */
size_t emoji_stored_length(const char *text);

bool emoji_has_shortcode(const char *text);
