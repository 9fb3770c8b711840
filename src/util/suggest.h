/*
 * Picks, among the names that are offered, the one that a misspelt name was most likely meant as.
 */
#pragma once

#include "util/arena.h"

struct suggestion {
    const char *misspelt;
    const char *best; /* NULL while no name is near enough */
    unsigned distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *name);
/* "; did you mean 'name'?", or nothing. */
const char *suggestion_text(const struct suggestion *suggestion, struct arena *arena);
