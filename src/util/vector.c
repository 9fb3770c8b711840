#include "util/vector.h"

enum { FIRST_CAPACITY = 8 };

void *
vector_grow(struct arena *arena, const void *items, uint32_t *capacity, size_t needed,
            size_t item_size)
{
    size_t doubled = *capacity ? (size_t)*capacity * 2 : FIRST_CAPACITY;
    size_t wanted = MAX(doubled, needed);
    if (wanted > UINT32_MAX / item_size)
        arena_out_of_memory(arena);
    void *grown = arena_alloc(arena, wanted * item_size);
    if (*capacity)
        memcpy(grown, items, *capacity * item_size);
    *capacity = (uint32_t)wanted;
    return grown;
}
