/* What people are told about their file, in plain text. */
#pragma once

#include "core/import/findings.h"

void wording_add_refusal(struct buffer *text, const struct findings *findings);
void wording_add_question(struct buffer *text, const struct findings *findings);

/* Adds the label of the question's choice, and returns its value; or NULL after the last. */
const char *wording_add_choice(struct buffer *text, const struct findings *findings, size_t index);

void wording_add_layout(struct buffer *text, const struct findings *findings);
void wording_add_skipped(struct buffer *text, const struct findings *findings,
                         enum import_skip reason);
