/* Looking for statements of one kind. It changes nothing, and is much quicker than the walker. */
#pragma once

#include "ir/node.h"

/* Returns true to end the search. */
typedef bool ir_search_test(const ir_instruction *statement, void *state);

/* Tries each such statement below `root`, in order. Returns whether a test ended the search. */
bool ir_search(const void *root, ir_kind kind, ir_search_test *test, void *state);
/* The same for those of a list, and below them. */
bool ir_search_list(const ir_list *list, ir_kind kind, ir_search_test *test, void *state);

/* Whether there is any such statement. */
bool ir_holds(const void *root, ir_kind kind);
bool ir_list_holds(const ir_list *list, ir_kind kind);
