/*
 * What was found, as lines of fields with tabs between. It is one of:
 *
 *   refusal  SENTENCES
 *
 *   question NAME SENTENCES
 *   choice   VALUE LABEL                  for each answer
 *
 *   layout   SENTENCES
 *   skipped  COUNT SENTENCE               for each reason
 *   player   NAME ID                      for each, numbered from 0
 *   score    PLAYER GAME DAY SCORE HARD   for each
 */
#pragma once

#include <stdio.h>

#include "core/import/findings.h"

/* After findings_finish(). */
void report_write(const struct findings *findings, FILE *out);
