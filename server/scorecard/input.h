/* Reading the input. An error names the field at fault, and never quotes the input. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

enum {
    INPUT_LARGEST_COUNT = 9999999,
    INPUT_NAME_CHARACTERS = 200, /* far more than a row can show */
    INPUT_NAME_SIZE = INPUT_NAME_CHARACTERS * 4 + 1,
};

/* The caller's to release. NULL if it is not JSON. */
json_t *input_parse(const char *json, size_t length, GError **error);

/* Sets `error`, and is always false. */
G_GNUC_PRINTF(2, 3)
bool input_refuse(GError **error, const char *format, ...);

bool input_number(const json_t *value, const char *what, int least, int most, int *number,
                  GError **error);

/* As UTF-8, on one line. */
bool input_name(const json_t *value, const char *what, char name[INPUT_NAME_SIZE], GError **error);
