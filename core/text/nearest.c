#include "core/text/nearest.h"

#include <string.h>

enum {
    SHORTEST_PREFIX = 3,
    LETTERS_PER_SLIP = 4,
};

static int least(int a, int b)
{
    return a < b ? a : b;
}

/* Optimal string alignment. A swap looks two rows back, so three rows are kept. */
static int edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    int rows[3][NEAREST_MAX_LENGTH + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) {
        rows[0][j] = (int)j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i - 1) % 3];
        row[0] = (int)i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = least(row[j], rows[(i - 2) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

int nearest_distance(const char *typed, const char *name)
{
    size_t typed_length = strlen(typed);
    size_t name_length = strlen(name);
    size_t longer = typed_length > name_length ? typed_length : name_length;
    if (typed_length == 0 || longer > NEAREST_MAX_LENGTH) {
        return NEAREST_FAR;
    }
    int allowed = least(((int)longer + LETTERS_PER_SLIP - 1) / LETTERS_PER_SLIP, NEAREST_FAR - 1);
    int distance = edit_distance(typed, typed_length, name, name_length);
    if (distance <= allowed) {
        return distance;
    }
    if (typed_length >= SHORTEST_PREFIX && strncmp(typed, name, typed_length) == 0) {
        return NEAREST_FAR - 1;
    }
    return NEAREST_FAR;
}

const char *nearest_word(const char *typed, const char *const *names, size_t count)
{
    const char *nearest = NULL;
    int nearest_so_far = NEAREST_FAR;
    for (size_t i = 0; i < count; i++) {
        int distance = nearest_distance(typed, names[i]);
        if (distance < nearest_so_far) {
            nearest = names[i];
            nearest_so_far = distance;
        }
    }
    return nearest;
}
