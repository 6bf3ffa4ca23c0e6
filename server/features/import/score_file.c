/* server/reader/report.h describes the lines. A file may have subverted their writer: check all. */
#include "server/features/import/score_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/shares/share.h"
#include "core/side/scores.h"
#include "core/text/character.h"
#include "core/text/utf8.h"
#include "server/game/child.h"

enum {
    FIELDS_MAX = 6,
    REPORT_MIB_MAX = 64,
    OPTION_SIZE = 16,
};

static const char *const FAILURES[] = {
    [CHILD_NOT_STARTED] = "No file can be read, because the program wordle-golf-reader is missing "
                          "or does not start. `wordle-golf doctor` tells the operator what to do.",
    [CHILD_LATE] = "That file took too long to read. Split it into smaller files.",
    [CHILD_FAILED] = "That file could not be read: it is damaged, or needs more memory than a file "
                     "is allowed. Save it again, or split it into smaller files.",
};

static bool read_number(const char *text, int least, int most, int *number)
{
    char *end = NULL;
    long value = strtol(text, &end, 10);
    *number = (int)value;
    return end != text && *end == '\0' && value >= least && value <= most;
}

static bool keep_text(struct score_file *file, const char *text, const char **kept)
{
    *kept = arena_copy_text(&file->arena, text);
    for (size_t at = 0, length = strlen(text); at < length;) {
        if (!character_is_printable(utf8_take(text, length, &at))) {
            return false;
        }
    }
    return true;
}

static bool read_score(struct score_file *file, char *const fields[], int today)
{
    struct file_score *score = &file->scores[file->score_count++];
    int player = 0;
    int hard = 0;
    score->game = side_game_named(fields[2]);
    bool sound = read_number(fields[1], 0, (int)file->player_count - 1, &player) &&
                 read_number(fields[3], 0, today, &score->day) &&
                 read_number(fields[4], -1, SIDE_SECONDS_MAX, &score->score) &&
                 read_number(fields[5], 0, 1, &hard);
    score->player = (uint32_t)player;
    score->hard = hard;
    return sound && (score->game != NULL ? side_score_fits(score->game, score->score)
                                         : strcmp(fields[2], "wordle") == 0 && score->score >= 1 &&
                                               score->score <= SCORE_FAILED);
}

static bool read_question(struct score_file *file, char *const fields[])
{
    file->outcome = SCORE_FILE_ASKS;
    for (file->question = 0; file->question < IMPORT_QUESTION_COUNT; file->question++) {
        if (strcmp(fields[1], import_question_name(file->question)) == 0) {
            return keep_text(file, fields[2], &file->text);
        }
    }
    return false;
}

static bool read_line(struct score_file *file, char *line, int today)
{
    char *fields[FIELDS_MAX];
    char none[] = "";
    for (size_t i = 0; i < FIELDS_MAX; i++) {
        fields[i] = line != NULL ? strsep(&line, "\t") : none;
    }
    const char *tag = fields[0];
    if (strcmp(tag, "score") == 0 && file->score_count < IMPORT_SCORES_MAX) {
        return read_score(file, fields, today);
    }
    if (strcmp(tag, "player") == 0 && file->player_count < IMPORT_PLAYERS_MAX) {
        struct file_player *player = &file->players[file->player_count++];
        return fields[1][0] != '\0' && keep_text(file, fields[1], &player->name) &&
               keep_text(file, fields[2], &player->id);
    }
    if (strcmp(tag, "skipped") == 0 && file->reason_count < IMPORT_SKIP_COUNT) {
        int count = 0;
        return read_number(fields[1], 1, IMPORT_READ_BYTES_MAX, &count) &&
               keep_text(file, fields[2], &file->skipped[file->reason_count++]);
    }
    if (strcmp(tag, "choice") == 0 && file->choice_count < IMPORT_CHOICES_MAX) {
        struct file_choice *choice = &file->choices[file->choice_count++];
        return keep_text(file, fields[1], &choice->value) &&
               keep_text(file, fields[2], &choice->label);
    }
    if (strcmp(tag, "question") == 0) {
        return read_question(file, fields);
    }
    file->outcome = strcmp(tag, "layout") == 0 ? SCORE_FILE_READ : SCORE_FILE_REFUSED;
    return (file->outcome == SCORE_FILE_READ || strcmp(tag, "refusal") == 0) &&
           keep_text(file, fields[1], &file->text);
}

static bool read_report(struct score_file *file, struct buffer *report, int today)
{
    /* Pages that stay untouched take no memory. */
    file->players = memory_new(IMPORT_PLAYERS_MAX, sizeof *file->players);
    file->scores = memory_new(IMPORT_SCORES_MAX, sizeof *file->scores);
    bool sound = true;
    for (char *rest = report->bytes; sound && rest != NULL && *rest != '\0';) {
        sound = read_line(file, strsep(&rest, "\n"), today);
    }
    return sound && file->text != NULL &&
           (file->outcome != SCORE_FILE_READ || file->score_count > 0);
}

/* Closes `input`. */
static void read_descriptor(struct score_file *file, int input,
                            const struct score_file_request *request)
{
    int today = calendar_latest_day(request->now);
    char day[OPTION_SIZE];
    char options[IMPORT_QUESTION_COUNT][OPTION_SIZE];
    snprintf(day, sizeof day, "%d", today);
    struct child child = {
        .program = "wordle-golf-reader",
        .arguments = {"--today", day, "--zone", request->zone != NULL ? request->zone : "UTC"},
        .input = input,
        .output_mib_max = REPORT_MIB_MAX,
        .deadline_ms = request->deadline_ms,
        .purpose = "read a file",
    };
    size_t count = 4;
    for (enum import_question question = 0; question < IMPORT_QUESTION_COUNT; question++) {
        if (request->answers[question] != NULL) {
            snprintf(options[question], OPTION_SIZE, "--%s", import_question_name(question));
            child.arguments[count++] = options[question];
            child.arguments[count++] = request->answers[question];
        }
    }
    struct buffer report = {0};
    enum child_end end = child_run(&child, &report);
    close(input);
    *file = (struct score_file){0};
    if (end != CHILD_SUCCEEDED || !read_report(file, &report, today)) {
        score_file_release(file);
        file->text = FAILURES[end != CHILD_SUCCEEDED ? end : CHILD_FAILED];
    }
    buffer_release(&report);
}

void score_file_read_bytes(struct score_file *file, const void *bytes, size_t length,
                           const struct score_file_request *request)
{
    read_descriptor(file, child_input(bytes, length), request);
}

void score_file_read_path(struct score_file *file, const char *path,
                          const struct score_file_request *request)
{
    int input = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* a pipe must not hold us */
    if (input >= 0) {
        read_descriptor(file, input, request);
        return;
    }
    char text[256];
    snprintf(text, sizeof text, "That file cannot be opened: %s.", strerror(errno));
    *file = (struct score_file){0};
    file->text = arena_copy_text(&file->arena, text);
}

void score_file_release(struct score_file *file)
{
    free(file->players);
    free(file->scores);
    arena_release(&file->arena);
    *file = (struct score_file){0};
}
