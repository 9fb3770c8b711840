/*
 * Picks, among the names that are offered, the one that a misspelt name was most likely meant as.
 */
#pragma once

#include "util/arena.h"

/* Whoever wants a list of names: a suggestion, or a completion. */
struct name_sink {
    void (*take)(struct name_sink *sink, const char *name);
};

struct suggestion {
    struct name_sink sink; /* only if it is made by suggestion_for() */
    const char *misspelt;
    const char *best; /* NULL while no name is near enough */
    unsigned distance;
};

struct suggestion suggestion_for(const char *misspelt);
void suggestion_offer(struct suggestion *suggestion, const char *name);
/* "; did you mean 'name'?", or nothing. */
const char *suggestion_text(const struct suggestion *suggestion, struct arena *arena);
