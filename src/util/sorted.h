/*
 * Finding a name or a number in a sorted table. A name goes by its first bytes as one number, so
 * its search has no branch that a processor could guess wrong.
 */
#pragma once

#include "util/common.h"

enum { SORT_KEY_SIZE = 8 };

/* Sorts as the names do. A shorter name must be filled up with NULs. */
static inline uint64_t
sort_key(const char *name)
{
    uint8_t bytes[SORT_KEY_SIZE];
    memcpy(bytes, name, sizeof bytes);
    return (uint64_t)bytes[0] << 56 | (uint64_t)bytes[1] << 48 | (uint64_t)bytes[2] << 40 |
           (uint64_t)bytes[3] << 32 | (uint64_t)bytes[4] << 24 | (uint64_t)bytes[5] << 16 |
           (uint64_t)bytes[6] << 8 | bytes[7];
}

/* Each row begins with its name. Returns the first whose key is not below `key`, or the last. */
static inline const void *
sorted_search(const void *rows, size_t count, size_t row_size, uint64_t key)
{
    const char *row = rows;
    for (; count > 1; count -= count / 2) {
        size_t step = count / 2 * row_size;
        row += step & -(size_t)(sort_key(row + step - row_size) < key);
    }
    return row;
}

/* The first row of this name, or NULL. */
static inline const void *
sorted_find(const void *rows, size_t count, size_t row_size, const char *name)
{
    uint64_t key = sort_key(name);
    const char *row = sorted_search(rows, count, row_size, key),
               *end = (const char *)rows + count * row_size;
    for (; row < end && sort_key(row) == key; row += row_size) {
        if (string_equals(row, name))
            return row;
    }
    return NULL;
}

#define SORTED_FIND(rows, name) sorted_find(rows, COUNT_OF(rows), sizeof *(rows), name)

/* How many of the items, which each begin with an ascending uint32_t, have it at most `key`. */
static inline uint32_t
count_up_to(const void *items, uint32_t count, size_t item_size, uint32_t key)
{
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (*(const uint32_t *)((const char *)items + middle * item_size) <= key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

#define COUNT_UP_TO(vector, key) \
    count_up_to((vector).items, (vector).count, sizeof((vector).items[0]), key)
