/*
 * While the front end runs, the index only notes things and places. It words the declarations and
 * works out the ranges afterwards, when arrays have their sizes and blocks their offsets.
 */
#pragma once

#include "glsl/check/calls.h"
#include "glsl/check/scope.h"
#include "glsl/pp/preprocessor.h"
#include "index/index.h"

/* A symbol in the making, with whatever of the front end's it stands for. */
struct entry {
    glir_symbol symbol;
    source_place place;       /* of its name where it is defined; 0 if it is built in */
    source_place first, last; /* of that definition, or 0 */
    const struct symbol *declared;
    const ir_type *type; /* of a struct or a block, or that which has a member */
    const ir_field *field;
    const ir_function *function;
    const struct macro *macro;
    struct atom *atom; /* of a macro */
    bool is_expanded;
};

/* A place where the compiler met a name. If a macro made the name, that is where the macro stood.
 */
struct mention {
    source_place place;
    struct entry *entry;     /* NULL for a macro that was not defined then */
    const struct atom *atom; /* of any macro */
    bool declares;
    bool is_tentative;  /* it names some overload, and a call may yet say which */
    uint32_t selection; /* after a dot: its number among those of its name and place, from 1 */
    bool is_pasted;     /* these two are worked out at the end */
    glir_role role;
    struct text *expansion;
};

struct index {
    struct observer observer;
    struct arena *arena;
    struct sources *sources;
    struct diagnostics *diagnostics;
    struct index_tables tables;

    VECTOR(struct entry *) entries;
    struct map known; /* from whatever an entry stands for, to that entry */
    VECTOR(struct mention) mentions;
    struct map selections;  /* from a name and a place to how often it was selected there */
    struct map calls;       /* the names and places of those that were resolved */
    struct entry *function; /* whose body is being checked */
    VECTOR(struct entry *) external; /* what the current declaration outside functions defines */

    struct map first_readings;            /* from the name of a file */
    struct map macros;                    /* from a name to the entry of the last that had it */
    struct map bodies;                    /* see macros.c */
    struct text *expansion;               /* of the last outermost macro */
    VECTOR(const ir_type *) opaque_types; /* that the language has, once they are needed */

    const glir_range *cursor; /* NULL unless it is to complete */
    bool follows_dot, has_completed;
};

static inline struct index *
index_of(struct observer *observer)
{
    return (struct index *)observer;
}

/* ---- listen.c */

/* Finds the entry for a key and a number, or adds one with that kind, name and place. */
struct entry *entry_for(struct index *index, const void *key, uint64_t number,
                        glir_symbol_kind kind, const char *name, source_place place);
/* For what has nothing but a kind and a name. */
struct entry *entry_of_word(struct index *index, glir_symbol_kind kind, const struct atom *name);
struct entry *entry_of_symbol(struct index *index, const struct symbol *symbol);
struct entry *entry_of_field(struct index *index, const ir_type *type, const ir_field *field);
/* `letters` select from the type. */
struct entry *entry_of_swizzle(struct index *index, const ir_type *type, const char *letters);
struct mention *mention(struct index *index, struct entry *entry, source_place place,
                        bool declares);

/* ---- macros.c */

/* Of the members of one name that one expansion selects. With more, each stands for them all. */
enum { MOST_TOLD_APART = 64 };

/* A place in a macro's body. */
struct spelling {
    const struct spelling *next;
    const struct macro *macro;
    source_place place;
};

void listen_to_preprocessor(struct observer *observer);
/* Where the macros that were expanded at the mention's place have its name. */
const struct spelling *spellings_of(const struct index *index, const struct mention *mention);
/* Adds what the names in the body would mean, if the macro was never expanded. */
void mention_unexpanded(struct index *index, const struct entry *entry);
void describe_macro(struct text *out, const struct entry *entry);

/* ---- builtins.c */

/* The first overload, in the specification's generic words. */
struct entry *entry_of_builtin(struct index *index, struct atom *name);
/* The overload that a call has chosen. The generic ones follow it. */
struct entry *entry_of_call(struct index *index, struct atom *name, const struct candidate *chosen);
/* Whether the name is a keyword in this shader's language. */
bool is_keyword_here(struct checker *checker, struct atom *name);

/* ---- describe.c */

void describe(struct index *index, struct entry *entry);

/* ---- occurrences.c */

/* Makes it one of the result's symbols, unless it is. */
void list_entry(struct index *index, struct entry *entry);

/* ---- complete.c */

/* If it is the cursor's file, ends it with a name that stands for the cursor, and returns true. */
bool cut_at_cursor(struct index *index, struct source_file *file);
bool is_cursor(const struct index *index, const struct atom *name);
void list_scope(struct index *index);
/* These list what can be written, and end the front end's work. */
_Noreturn void complete_in_scope(struct index *index);
_Noreturn void complete_selection(struct index *index, const ir_type *whole);
