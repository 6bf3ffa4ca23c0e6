/*
 * The export's format (docs/export.md), and where each piece of it is stored. Export and restore
 * both follow these tables. The names are a promise to old files: add, but never rename.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    ARCHIVE_FORMAT = 1,
    ARCHIVE_LISTS_MAX = 38,  /* in one record */
    ARCHIVE_TEXT_MAX = 4096, /* bytes */
};

enum field_type {
    FIELD_ID,      /* Slack's */
    FIELD_TEXT,    /* of `min` to `max` bytes, or one of `choices` */
    FIELD_WORDS,   /* five-letter words with nothing between, at most `max` bytes */
    FIELD_HEX,     /* of `min` to `max` digits */
    FIELD_NUMBER,  /* from `min` to `max` */
    FIELD_FLAG,    /* true or false */
    FIELD_INSTANT, /* written like a ts */
    FIELD_HOLES,   /* a number from `min` to `max` for each hole */
    FIELD_DAYS,    /* any number of them, ascending */
    FIELD_IDS,
    FIELD_TEXTS,   /* up to `max` of them */
    FIELD_GRID,    /* a text of five digits for each row */
    FIELD_PAYLOAD, /* any object */
};

enum field_role {
    FIELD_STORED,    /* in the file and in a column */
    FIELD_SHOWN,     /* in the file only */
    FIELD_INHERITED, /* in a column only: the field of that name in an enclosing record */
    FIELD_POSITION,  /* in a column only: the record's place in its list */
    FIELD_DERIVED,   /* in a column only: server/archive/consistency.c works it out */
    FIELD_SETTINGS,  /* stands for the settings of a channel or a format: see archive_fields() */
};

struct archive_field {
    const char *name;
    enum field_type type;
    int64_t min;
    int64_t max;
    const char *const *choices; /* ends with NULL */
    const char *fallback;       /* JSON, for a file without the field; NULL if it is required */
    bool nullable;

    enum field_role role;
    const char *column; /* if it is not `name` */
    const char *read;   /* SQL for the value, if it is not the column */
    const char *write;  /* SQL for the column, from a text of the column's name */
};

enum part_id {
    PART_NONE,
    PART_FILE,
    PART_CHANNEL,
    PART_FORMAT,
    PART_SUBMISSION,
    PART_REFUSAL,
    PART_ROUND,
    PART_EARLIER_ROUND,
    PART_EARLIER_SETTINGS,
    PART_ALIAS,
    PART_CARD,
    PART_CUP_TERM,
    PART_CUP,
    PART_CUP_ENTRY,
    PART_MATCH,
    PART_BYE,
    PART_MATCH_OPT_OUT,
    PART_LINEUP,
    PART_SQUAD_MEMBER,
    PART_SQUAD_WEEK,
    PART_QUARTER,
    PART_LEAVE,
    PART_DISQUALIFICATION,
    PART_DAY_OFF_NOTE,
    PART_DEPARTURE,
    PART_HELD_POST,
    PART_HOLE_BOARD,
    PART_REMINDER,
    PART_ROOM,
    PART_BOARD,
    PART_ROOM_WINS,
    PART_SIDE_SCORE,
    PART_SIDE_STRIKE,
    PART_WORKSPACE,
    PART_PERSON,
    PART_ERASURE,
    PART_MOVE,
    PART_LANE,
    PART_JOB,
    PART_COUNT,
};

/* What a part's SQL takes after its inherited fields. */
enum part_argument {
    ARGUMENT_NONE,
    ARGUMENT_OPEN_HOLES,    /* the holes of the channel's rounds that are not yet announced */
    ARGUMENT_MATCH_RESULTS, /* these two as in struct weekly_results */
    ARGUMENT_SQUAD_WEEKS,
    ARGUMENT_CHANNEL_FILTER, /* --channel, or NULL */
};

/* A kind of record: one object in the file, and one row. */
struct archive_part {
    const char *name; /* of the list that holds such records */
    bool required;
    const struct archive_field *listed;        /* read them through archive_fields() */
    enum part_id lists[ARCHIVE_LISTS_MAX + 1]; /* in the order in which they are restored */

    const char *table;
    const char *where; /* further to the inherited fields */
    const char *order;
    enum part_argument argument;
    const char *after_insert; /* a WHERE or ON CONFLICT clause */

    /* The file's own lists are read one record at a time: see db_archive_next(). */
    const char *next_from;

    const char *retired; /* a member of older files that means nothing now */
};

extern const struct archive_part ARCHIVE_PARTS[PART_COUNT];

/* The part's fields, with the settings in their place, up to one with no name. For one thread. */
const struct archive_field *archive_fields(const struct archive_part *part);

/* The part has no more fields than this. */
size_t archive_fields_max(const struct archive_part *part);

static inline bool field_is_in_file(const struct archive_field *field)
{
    return field->role == FIELD_STORED || field->role == FIELD_SHOWN;
}
