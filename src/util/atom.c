#include "util/atom.h"

#include "util/hash.h"

/* A search that has to go on to a second slot costs more than the empty ones do. */
enum { SLOTS_FOR_AN_ATOM = 4, LEAST_CAPACITY = 128, LARGE_CAPACITY = 1 << 13 };

/* `head` is the text's sort key, which is all there is to most names. */
static ALWAYS_INLINE uint32_t
hash_of(const struct atom_table *table, uint64_t head, const char *text, size_t length)
{
    uint64_t hash = head ^ table->key;
    for (size_t at = SORT_KEY_SIZE; at < length; at += SORT_KEY_SIZE)
        hash = hash_mix(hash) + sort_key(text + MIN(at, length - SORT_KEY_SIZE));
    return (uint32_t)(hash_mix(hash) >> 32);
}

/* Where the search for a hash starts. Its upper bits are the well-mixed ones. */
static ALWAYS_INLINE uint32_t
home_of(const struct atom_table *table, uint32_t hash)
{
    return (uint32_t)((uint64_t)hash * table->capacity >> 32);
}

static struct atom **
free_slot(const struct atom_table *table, uint32_t hash)
{
    uint32_t at = home_of(table, hash);
    while (table->slots[at])
        at = (at + 1) & (table->capacity - 1);
    return &table->slots[at];
}

static void
grow(struct atom_table *table)
{
    struct atom_table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : LEAST_CAPACITY;
    while (table->capacity < LARGE_CAPACITY &&
           table->capacity / SLOTS_FOR_AN_ATOM < MAX(table->expected, 4 * table->count))
        table->capacity *= 2;
    table->slots = ARENA_ARRAY(table->arena, struct atom *, table->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.slots[i])
            *free_slot(table, old.slots[i]->hash) = old.slots[i];
    }
}

/* In a large table, it is the room that costs more. */
static bool
is_full(const struct atom_table *table)
{
    return table->count >= (table->capacity < LARGE_CAPACITY ? table->capacity / SLOTS_FOR_AN_ATOM
                                                             : table->capacity / 2);
}

void
atom_table_start(struct atom_table *table)
{
    if (table->slots)
        return;
    table->key = hash_key(table->arena);
    grow(table);
}

/* `slot` is the free one at which the search ended. */
NOINLINE static struct atom *
add(struct atom_table *table, struct atom **slot, const char *text, size_t length, uint32_t hash)
{
    struct atom *atom = *slot =
        arena_alloc(table->arena, offsetof(struct atom, text) + length + SORT_KEY_SIZE);
    *atom = (struct atom){.hash = hash, .length = (uint32_t)length};
    memcpy(atom->text, text, length);
    memset(atom->text + length, 0, SORT_KEY_SIZE);
    table->count++;
    if (is_full(table))
        grow(table);
    return atom;
}

static ALWAYS_INLINE bool
is_spelt(const struct atom *atom, uint64_t head, const char *text, size_t length)
{
    bool same = sort_key(atom->text) == head && atom->length == length;
    for (size_t at = SORT_KEY_SIZE; same && at < length; at += SORT_KEY_SIZE) {
        size_t start = MIN(at, length - SORT_KEY_SIZE);
        same = memcmp(atom->text + start, text + start, SORT_KEY_SIZE) == 0;
    }
    return same;
}

static ALWAYS_INLINE struct atom *
intern(struct atom_table *table, uint64_t head, const char *text, size_t length)
{
    uint32_t hash = hash_of(table, head, text, length), at = home_of(table, hash);
    for (; table->slots[at]; at = (at + 1) & (table->capacity - 1)) {
        if (is_spelt(table->slots[at], head, text, length))
            return table->slots[at];
    }
    return add(table, &table->slots[at], text, length, hash);
}

WORTH_INLINING struct atom *
atom_intern_padded(struct atom_table *table, const char *text, size_t length)
{
    unsigned spare_bits = 8 * (SORT_KEY_SIZE - (unsigned)MIN(length, (size_t)SORT_KEY_SIZE));
    return intern(table, sort_key(text) & UINT64_MAX << spare_bits, text, length);
}

struct atom *
atom_intern(struct atom_table *table, const char *text, size_t length)
{
    uint64_t head = length < SORT_KEY_SIZE ? 0 : sort_key(text);
    for (size_t i = 0; length < SORT_KEY_SIZE && i < length; i++)
        head |= (uint64_t)(uint8_t)text[i] << 8 * (SORT_KEY_SIZE - 1 - i);
    atom_table_start(table);
    return intern(table, head, text, length);
}
