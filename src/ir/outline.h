/*
 * What a debugger needs of the source, and the tree does not keep: the lexical scopes, and the
 * constants that were folded away. It lies beside the tree and goes by places, so no pass has to
 * know of it, and the code is the same with it as without.
 */
#pragma once

#include "ir/scalar.h"
#include "ir/type.h"

typedef struct ir_named_constant {
    const char *name;
    source_place place;
    const ir_type *type; /* one that ir_is_basic() */
    const ir_scalar *values;
} ir_named_constant;

/* The first is the global scope. Those that have it as their parent are functions. */
typedef struct ir_lexical_scope {
    uint32_t parent;
    source_place start;
    /* Of a function: its closing brace, and its name. In the tree, any entry point is main. */
    source_place end;
    const char *name;
    VECTOR(ir_named_constant) constants;
} ir_lexical_scope;

/* Where a statement or a global declaration starts. */
typedef struct ir_landmark {
    source_place place;
    uint32_t scope;
} ir_landmark;

typedef struct ir_outline {
    VECTOR(ir_lexical_scope) scopes;
    VECTOR(ir_landmark) landmarks;
} ir_outline;

/* With only the global scope. */
ir_outline *ir_outline_create(struct arena *arena);
void ir_outline_mark(struct arena *arena, ir_outline *outline, ir_landmark landmark);
/* Returns its number. */
uint32_t ir_outline_open(struct arena *arena, ir_outline *outline, uint32_t parent,
                         source_place start);
/* Once all landmarks are there. */
void ir_outline_sort(ir_outline *outline);
/* Adds that of another shader, whose places lie `shift` further on, and past all those so far. */
void ir_outline_append(struct arena *arena, ir_outline *outline, const ir_outline *other,
                       source_place shift);
/* That of the statement or the declaration which holds the place. */
ir_landmark ir_outline_find(const ir_outline *outline, source_place place);
