/* A list of columns, each a member of one struct, from which SQL and its arguments are made. */
#pragma once

#include "core/base/buffer.h"
#include "core/golf/settings.h"
#include "db/engine/db.h"

/* Of Slack's ids. */
struct id_list {
    const char **ids;
    size_t count;
};

enum column_type {
    COLUMN_TEXT,            /* const char * */
    COLUMN_NAMES,           /* struct side_names */
    COLUMN_FLAG,            /* bool */
    COLUMN_INT,             /* int */
    COLUMN_CHOICE,          /* an enum, stored by its name in `choices`, or else as NULL */
    COLUMN_INSTANT,         /* int64_t */
    COLUMN_INSTANT_OR_NULL, /* int64_t */
    COLUMN_INTS,            /* int *, with a size_t at `count_offset` */
    COLUMN_IDS,             /* struct id_list */
};

struct column {
    const char *name;
    enum column_type type;
    size_t offset;
    int64_t fallback; /* the member for NULL, and for a choice that only a newer version knows */
    const struct choice *choices;
    size_t count_offset;
};

/* Starts zeroed and is never released. Parameters are numbered in the order of the columns. */
struct columns {
    struct column *list;
    size_t count;
    size_t parameters_before;

    struct buffer names;       /* holes, weekends */
    struct buffer parameters;  /* $3::int, $4::bool */
    struct buffer arrays;      /* $3::int[], $4::bool[] */
    struct buffer assignments; /* holes = a.holes::int, weekends = a.weekends::bool */
};

void columns_add(struct columns *columns, const struct column *more, size_t count);

/* Adds the settings of a struct format, or of a struct options, that is `offset` into the record.
 */
void columns_add_settings(struct columns *columns, enum setting_home home, size_t offset);

/* Sets the members of `record` from the first columns of the current row. */
void columns_read(const struct columns *columns, const struct db_rows *rows, void *record);

/* `before`, which are the `parameters_before`, and then the members of `record`. */
struct db_args columns_args(struct db *db, const struct columns *columns, struct db_args before,
                            const void *record);

/* Slack's ids as a text[], for any statement. The column is not NULL. */
struct db_value db_ids(struct db *db, struct id_list list);
struct id_list db_get_ids(const struct db_rows *rows, int column);
