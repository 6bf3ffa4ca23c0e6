/* The caddie's lists of words, from files. */
#pragma once

#include "core/caddie/word_lists.h"

/*
 * Each replaces one of the lists with a file that has a word on each line, and perhaps a weight
 * after it. False once it has printed what is wrong.
 */
bool word_file_read_answers(struct arena *arena, const char *path, struct word_lists *lists);
bool word_file_read_guesses(struct arena *arena, const char *path, struct word_lists *lists);

/* Adds the answers that the guesses lack, since one that is ruled out may be the best shot. */
void word_file_allow_answers(struct arena *arena, struct word_lists *lists);
