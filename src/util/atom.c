#include "util/atom.h"

enum { FIRST_CAPACITY = 256 };

/* FNV-1a. */
static uint32_t
hash_of(const char *text, size_t length)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)text[i]) * 16777619U;
    return hash;
}

static void
insert(struct atom_table *table, struct atom *atom)
{
    struct atom **bucket = &table->buckets[atom->hash & (table->capacity - 1)];
    atom->next_in_bucket = *bucket;
    *bucket = atom;
}

static void
grow(struct atom_table *table)
{
    struct atom_table old = *table;
    table->capacity = old.capacity ? old.capacity * 4 : FIRST_CAPACITY;
    table->buckets = ARENA_ARRAY(table->arena, struct atom *, table->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        for (struct atom *atom = old.buckets[i], *next; atom; atom = next) {
            next = atom->next_in_bucket;
            insert(table, atom);
        }
    }
}

struct atom *
atom_intern(struct atom_table *table, const char *text, size_t length)
{
    if (table->count == table->capacity)
        grow(table);
    uint32_t hash = hash_of(text, length);
    struct atom *atom = table->buckets[hash & (table->capacity - 1)];
    for (; atom; atom = atom->next_in_bucket) {
        if (atom->hash == hash && atom->length == length && memcmp(atom->text, text, length) == 0)
            return atom;
    }
    atom = arena_alloc(table->arena, sizeof *atom + length + 1);
    *atom = (struct atom){.hash = hash, .length = (uint32_t)length};
    memcpy(atom->text, text, length);
    atom->text[length] = '\0';
    insert(table, atom);
    table->count++;
    return atom;
}
