#include "util/vector.h"

enum { FIRST_CAPACITY = 8 };

void *
vector_grow(struct arena *arena, const void *items, uint32_t *capacity, size_t needed,
            size_t item_size)
{
    uint64_t doubled = *capacity ? (uint64_t)*capacity * 2 : FIRST_CAPACITY;
    uint64_t wanted = MAX(doubled, needed);
    if (wanted > UINT32_MAX || wanted * item_size > UINT32_MAX)
        arena_out_of_memory(arena);
    void *grown = arena_alloc(arena, wanted * item_size);
    if (*capacity)
        memcpy(grown, items, *capacity * item_size);
    *capacity = (uint32_t)wanted;
    return grown;
}
