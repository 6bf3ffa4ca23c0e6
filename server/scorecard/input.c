#include "server/scorecard/input.h"

#include <stdarg.h>

bool input_refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(
        error, g_error_new_valist(g_quark_from_static_string("scorecard"), 0, format, arguments));
    va_end(arguments);
    return false;
}

bool input_number(const json_t *value, const char *what, int least, int most, int *number,
                  GError **error)
{
    json_int_t read = json_integer_value(value);
    if (!json_is_integer(value) || read < least || read > most) {
        return input_refuse(error, "%s must be a whole number from %d to %d", what, least, most);
    }
    *number = (int)read;
    return true;
}

bool input_name(const json_t *value, const char *what, char name[INPUT_NAME_SIZE], GError **error)
{
    if (!json_is_string(value)) {
        return input_refuse(error, "%s must be a string", what);
    }
    const char *at = json_string_value(value);
    const char *end = at + json_string_length(value);
    for (int i = 0; i < INPUT_NAME_CHARACTERS && at < end; i++, at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool blank = g_unichar_iscntrl(character) || g_unichar_isspace(character);
        name += g_unichar_to_utf8(blank ? ' ' : character, name);
    }
    *name = '\0';
    return true;
}

json_t *input_parse(const char *json, size_t length, GError **error)
{
    json_error_t fault;
    json_t *root = json_loadb(json, length, JSON_ALLOW_NUL | JSON_DECODE_ANY, &fault);
    if (root == NULL) {
        /* jansson's own text quotes the input, which holds people's names. */
        input_refuse(error, "the input is not valid JSON (at byte %d)", fault.position);
    }
    return root;
}
