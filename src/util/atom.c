#include "util/atom.h"

enum { FIRST_CAPACITY = 256, GROWTH = 4 };

/* Where the search for a hash starts. The product spreads those that lie close together. */
static uint32_t
home_of(const struct atom_table *table, uint32_t hash)
{
    return (uint32_t)((uint64_t)(hash * 0x9e3779b1U) * table->capacity >> 32);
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
    table->capacity = old.capacity ? old.capacity * GROWTH : FIRST_CAPACITY;
    table->slots = ARENA_ARRAY(table->arena, struct atom *, table->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.slots[i])
            *free_slot(table, old.slots[i]->hash) = old.slots[i];
    }
}

NOINLINE static struct atom *
add(struct atom_table *table, const char *text, size_t length, uint32_t hash)
{
    if (table->count >= table->capacity / 2)
        grow(table);
    struct atom *atom =
        arena_alloc(table->arena, offsetof(struct atom, text) + length + SORT_KEY_SIZE);
    *atom = (struct atom){.hash = hash, .length = (uint32_t)length};
    memcpy(atom->text, text, length);
    memset(atom->text + length, 0, SORT_KEY_SIZE);
    table->count++;
    return *free_slot(table, hash) = atom;
}

struct atom *
atom_intern_hashed(struct atom_table *table, const char *text, size_t length, uint32_t hash)
{
    for (uint32_t at = home_of(table, hash); table->count && table->slots[at];
         at = (at + 1) & (table->capacity - 1)) {
        struct atom *atom = table->slots[at];
        if (atom->hash == hash && atom->length == length && memcmp(atom->text, text, length) == 0)
            return atom;
    }
    return add(table, text, length, hash);
}

struct atom *
atom_intern(struct atom_table *table, const char *text, size_t length)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = atom_hash_on(hash, text[i]);
    return atom_intern_hashed(table, text, length, hash);
}
