/* Interned spellings. An atom carries all that is known about it, so it is hashed only once. */
#pragma once

#include "util/arena.h"
#include "util/sorted.h"

struct atom {
    struct macro *macro;
    struct symbol *symbol; /* the innermost declaration */
    /* What the lexer found the spelling to be, once `token` is not 0. */
    const void *meaning;
    uint32_t hash, length;
    uint32_t parameter; /* while a #define is read: its position among the parameters, from 1 */
    uint16_t builtin;   /* where the built-in functions of this name are, once looked for */
    uint16_t feature;   /* what the language must have for this to be a keyword */
    uint8_t token;
    bool is_in_doubt; /* stood in text that was skipped after a syntax error */
    char text[];      /* with SORT_KEY_SIZE NULs after it */
};

struct atom_table {
    struct arena *arena;
    struct atom **slots; /* NULL where free */
    uint64_t key;        /* of the hash */
    uint32_t count, capacity;
    uint32_t expected; /* about how many there will be, or 0 */
};

struct atom *atom_intern(struct atom_table *table, const char *text, size_t length);
/* Gives it its slots, unless it has them. */
void atom_table_start(struct atom_table *table);
/* Quicker, in a started table, if SORT_KEY_SIZE bytes at `text` can be read and `length` is not 0.
 */
struct atom *atom_intern_padded(struct atom_table *table, const char *text, size_t length);

static inline struct atom *
atom_of(struct atom_table *table, const char *string)
{
    return atom_intern(table, string, strlen(string));
}

static inline bool
atom_is(const struct atom *atom, const char *string)
{
    return atom->text[0] == string[0] && string_equals(atom->text, string);
}
