/* Arrays that grow in an arena. All zeroes is an empty one. Growing moves the items. */
#pragma once

#include "util/arena.h"

#define VECTOR(type)              \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

void *vector_grow(struct arena *arena, const void *items, uint32_t *capacity, size_t needed,
                  size_t item_size);

#define VECTOR_HAS_ROOM(vector, extra) ((size_t)(vector)->count + (extra) <= (vector)->capacity)

#define VECTOR_RESERVE(arena, vector, extra)                                   \
    (VECTOR_HAS_ROOM(vector, extra)                                            \
         ? (void)0                                                             \
         : (void)((vector)->items =                                            \
                      vector_grow(arena, (vector)->items, &(vector)->capacity, \
                                  (size_t)(vector)->count + (extra), sizeof((vector)->items[0]))))

/* Working out the item must not change the vector. */
#define VECTOR_PUSH(arena, vector, ...) \
    (VECTOR_RESERVE(arena, vector, 1), (void)((vector)->items[(vector)->count++] = (__VA_ARGS__)))

#define VECTOR_LAST(vector) ((vector)->items[(vector)->count - 1])
