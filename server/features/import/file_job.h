/*
 * Fetches a file that an organiser has sent, reads it, and asks, previews or imports. The file is
 * fetched afresh after each button, so that none of it is kept while the organiser decides.
 *
 * The job's payload is also the state that waits for the button:
 *   user, file, channel  who sent which file, for where
 *   url                  of its contents
 *   answers              the reader's, by question
 *   question, choices    the one that waits, and the value of each button; without it, channels
 *   listing              the next call is for the channel's members
 *   pending, members     those still to be looked up; the others' names, by id
 *   chosen               ids by name, as the organiser has changed them
 *   names                the same as the preview showed them
 *   shown, confirmed     a checksum of that preview; whether Import was pressed
 */
#pragma once

#include "server/outbox/job.h"

/* The action_ids of its buttons. Each one's value is the time at which the wait began. */
#define FILE_ACTION "import_file:"
#define FILE_CONFIRM_ACTION FILE_ACTION "confirm"
#define FILE_CANCEL_ACTION FILE_ACTION "cancel"
#define FILE_MATCH_ACTION FILE_ACTION "match"
#define FILE_CHOICE_ACTION FILE_ACTION "choice:" /* and the choice's index */

#define FILE_SCOPE_ADVICE                                                                          \
    "I need Slack's permission `files:read` for that. Whoever runs me can add it to my Slack app " \
    "under OAuth &amp; Permissions, and then reinstall the app. They can also import the file "    \
    "with `wordle-golf import`."

#define FILE_WAITS_FOR INSTANT_HOUR

extern const struct job_kind FILE_JOB;

void file_job_enqueue(struct db *db, const char *team, json_t *state, int64_t now);

/* Keeps the state for an hour, in place of any other of that user's. */
void file_job_wait(struct db *db, const char *team, const json_t *state, int64_t now);

/* A button for the wait that began `now`. */
json_t *file_job_choice(struct db *db, const char *label, size_t index, int64_t now);
