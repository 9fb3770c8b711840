/*
 * A hash table from a pointer and a number to a pointer or a number. It cannot be iterated, so
 * addresses never decide the order of any output.
 */
#pragma once

#include "util/arena.h"

/* A new entry is all zeroes. */
union map_value {
    void *pointer;
    const void *constant;
    uint64_t number;
};

struct map {
    struct arena *arena;
    struct map_entry *entries;
    uint32_t count, capacity;
};

/* Finds or adds an entry, which stays where it is until the next is added. `key` is not NULL. */
union map_value *map_at(struct map *map, const void *key, uint64_t number);
/* All zeroes if there is no such entry. */
union map_value map_get(const struct map *map, const void *key, uint64_t number);
