/* Hands out runs of numbers, such as locations or bindings, around those that are taken. */
#pragma once

#include "ir/node.h"

/* All zeroes but for the arena is one in which every number is free. */
struct numbering {
    struct arena *arena;
    VECTOR(struct run) runs; /* in ascending order */
    uint64_t first_free;
};

/* Returns what has some of those numbers already, or else NULL. Either way, they are now taken. */
const void *numbering_take(struct numbering *numbering, uint32_t first, uint32_t count,
                           const void *owner);

/* Takes the first free run from `least` on that is long enough, and returns its start. */
uint64_t numbering_choose(struct numbering *numbering, uint32_t least, uint32_t count,
                          const void *owner);
