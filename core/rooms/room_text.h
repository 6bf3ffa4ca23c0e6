/* Reads what players type to a room. The text may hold any bytes and needs no terminator. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/text/character.h"

struct room_text {
    const char *start;
    size_t length;
};

/* Removes and returns the first character of `text`, which must not be empty. See utf8_take(). */
uint32_t room_text_take(struct room_text *text);

/* Removes the leading characters that satisfy `wanted`, and returns them. */
struct room_text room_text_take_while(struct room_text *text, bool (*wanted)(uint32_t character));

bool room_text_is_not_blank(uint32_t character);

/* A to Z in either case. */
bool room_text_is_letter(uint32_t character);

/* Lowers A to Z whatever the locale, and leaves other bytes alone. */
char room_text_lower(char byte);

/* Whether `text` is `string`, taking A to Z in either case. */
bool room_text_equals(struct room_text text, const char *string);
