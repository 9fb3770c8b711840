#include "util/map.h"

#include "util/hash.h"

struct map_entry {
    const void *key;
    uint64_t number;
    union map_value value;
};

enum { FIRST_CAPACITY = 32, LARGE_CAPACITY = 1 << 12 };

/* The entry for this key, or the free one where it belongs. */
static inline struct map_entry *
probe(const struct map *map, const void *key, uint64_t number)
{
    uint64_t hash = hash_mix((hash_key(map->arena) + hash_mix((uintptr_t)key)) ^ number);
    for (uint32_t at = (uint32_t)(hash >> 32);; at++) {
        struct map_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key || (entry->key == key && entry->number == number))
            return entry;
    }
}

NOINLINE static void
grow(struct map *map)
{
    struct map old = *map;
    /* Moving the entries costs more than the room does, until there are many. */
    unsigned growth = old.capacity < LARGE_CAPACITY ? 4 : 2;
    map->capacity = old.capacity ? old.capacity * growth : FIRST_CAPACITY;
    map->entries = ARENA_ARRAY(map->arena, struct map_entry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].key)
            *probe(map, old.entries[i].key, old.entries[i].number) = old.entries[i];
    }
}

union map_value *
map_at(struct map *map, const void *key, uint64_t number)
{
    if (map->count >= map->capacity / 8 * 5)
        grow(map);
    struct map_entry *entry = probe(map, key, number);
    if (!entry->key) {
        entry->key = key;
        entry->number = number;
        map->count++;
    }
    return &entry->value;
}

union map_value
map_get(const struct map *map, const void *key, uint64_t number)
{
    return map->capacity ? probe(map, key, number)->value : (union map_value){.number = 0};
}
