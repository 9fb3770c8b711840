/* What the parts of the final visitor share. */
#pragma once

#include "ir/visitor.h"
#include "ssa/ssa.h"

struct walk {
    ir_visitor visitor;
    ir_shader *shader;
    struct arena *arena;
    struct diagnostics *diagnostics;
    ssa_module *module;
    source_place place; /* of the current statement */
    ssa_id result;      /* of the rvalue that was just visited */
    bool breaks_from_loop;
    VECTOR(ssa_id) pending;   /* a stack of the operands of values that are not yet made */
    ssa_id *variables;        /* by variable number */
    ssa_function **instances; /* by function number */
    struct map aggregates;    /* constant ones, and the tables that hold them */
};

/* ---- values.c */

/* Valid until the next value is made. */
static inline ssa_value *
ssa_at(const struct walk *walk, ssa_id id)
{
    return &walk->module->values.items[id];
}

ssa_id ssa_make(struct walk *walk, ssa_kind kind, const ir_type *type, const ssa_id *operands,
                uint32_t count);

#define SSA_MAKE(walk, kind, type, ...)                       \
    ssa_make(walk, kind, type, (const ssa_id[]){__VA_ARGS__}, \
             sizeof((ssa_id[]){__VA_ARGS__}) / sizeof(ssa_id))

static inline ssa_id
ssa_mark(struct walk *walk, ssa_kind kind)
{
    return ssa_make(walk, kind, NULL, NULL, 0);
}

static inline void
ssa_push(struct walk *walk, ssa_id operand)
{
    VECTOR_PUSH(walk->arena, &walk->pending, operand);
}

/* Makes a value from the operands that were pushed since the stack had `base` of them. */
ssa_id ssa_make_pending(struct walk *walk, ssa_kind kind, const ir_type *type, uint32_t base);

ssa_id ssa_constant(struct walk *walk, const ir_type *type, const ir_scalar *values);
ssa_id ssa_index(struct walk *walk, uint32_t index);
/* A scalar is its own first part. */
ssa_id ssa_extract(struct walk *walk, ssa_id whole, uint32_t index);
ssa_id ssa_swizzle(struct walk *walk, ssa_id value, const uint8_t *components, unsigned count);

/* ---- operations.c */

/* Applies an operation of the tree, in as many steps as SSA_OPERATION needs. */
ssa_id ssa_operation(struct walk *walk, ir_op op, const ir_type *type, const ssa_id *operands);

/* ---- memory.c */

/* The pointer to a variable, or the value of a constant one. */
ssa_id ssa_variable(struct walk *walk, const ir_variable *variable);
ssa_id ssa_temporary(struct walk *walk, const ir_type *type);
/* Whether the rvalue is read through a pointer. */
bool ssa_is_in_memory(const ir_rvalue *value);
ssa_id ssa_pointer_to(struct walk *walk, ir_rvalue *value);
ssa_id ssa_load(struct walk *walk, ssa_id pointer);
/* Assignment takes two steps, since a call works out where its results go before it runs. */
ssa_id ssa_locate_target(struct walk *walk, ir_rvalue *target);
ssa_id ssa_load_target(struct walk *walk, const ir_rvalue *target, ssa_id pointer);
void ssa_store_target(struct walk *walk, const ir_rvalue *target, ssa_id pointer, ssa_id value);

/* ---- calls.c */

/* The function for these arguments' formats. A new one is added to the module, to be walked. */
ssa_function *ssa_instance(struct walk *walk, const ir_function *function, const ssa_id *arguments);
void ssa_bind_parameters(struct walk *walk, const ssa_function *function);
void ssa_call(struct walk *walk, const ir_call *call);

/* ---- walk.c */

static inline ssa_id
ssa_evaluate(struct walk *walk, ir_rvalue *value)
{
    ir_accept(value, &walk->visitor);
    return walk->result;
}
