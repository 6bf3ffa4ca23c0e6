/* Forgiving access to JSON objects, and text built with stdio. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The string under `key`, or the fallback ("" for field_text) when it is missing or empty. */
const char *field_text(const json_t *object, const char *key);
const char *field_text_or(const json_t *object, const char *key, const char *fallback);
bool field_has(const json_t *object, const char *key);
bool field_is(const json_t *object, const char *key, const char *value);
/* Numbers and flags may also be strings, as they are in forms. */
int64_t field_number(const json_t *object, const char *key, int64_t fallback);
bool field_flag(const json_t *object, const char *key);
void field_set_text(json_t *object, const char *key, const char *value);
/* Shares the value under `key`, if there is one. */
void field_copy(json_t *to, const json_t *from, const char *key);
/* The value under `key`, which is first set to `empty()` if there is none. */
json_t *field_ensure(json_t *object, const char *key, json_t *(*empty)(void));
/* How many objects of a list have that text under `key`. */
size_t field_count(const json_t *list, const char *key, const char *value);

/* The fields of a URL-encoded form, and back. The caller owns the results. */
json_t *form_decode(const char *form);
char *form_encode(json_t *fields);

/* A growing string. It must not move while it is open. */
struct text {
    FILE *stream;
    char *data;
    size_t size;
};

FILE *text_open(struct text *text);
/* The caller frees the result. */
char *text_close(struct text *text);
char *text_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
bool text_starts(const char *text, const char *prefix);
size_t text_characters(const char *utf8);
/* Whether `word` is an item of a comma-separated list. */
bool text_lists(const char *list, const char *word);
/* Replaces the file in one step, so that a reader never sees it half written. */
bool text_save_number(const char *path, int64_t number);
