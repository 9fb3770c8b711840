/*
 * The final visitor for the legacy backend. It runs the shader on lanes in place of numbers: it
 * enters each call, goes round each loop until that ends, and takes both ways at a condition that
 * it cannot decide. It is also the one visitor that finds what the machine cannot do, since whether
 * a loop ends, or an operand is a constant, only shows on the way.
 */
#pragma once

#include "arb/stage.h"
#include "ir/builder.h"
#include "ir/visitor.h"

/* What a variable holds. Paths share it until one of them writes. */
struct arb_storage {
    const ir_type *type;
    uint32_t epoch; /* in which it may be written */
    arb_lane lanes[];
};

/* What all variables hold on one path: by number, and then the results of the functions. */
struct arb_path {
    struct arb_path *next_spare;
    struct arb_storage *cells[];
};

/* The end of a statement or a function, where the paths through it meet. */
struct arb_junction {
    struct arb_junction *outer;
    arb_lane guard;        /* under which the walk is where it is, within this statement */
    arb_lane arrived;      /* whether a path has come here already */
    struct arb_path *path; /* those that have, as one; or NULL */
    uint32_t declared;     /* how many variables were, at its start */
};

struct arb_walk {
    ir_visitor visitor;
    struct arb_stage *stage;
    arb_graph *graph;
    const arb_lane *value; /* of the rvalue that was visited last, until the next write */

    struct arb_path *path; /* NULL where control never gets */
    struct arb_path *spare_paths;
    uint32_t cell_count, epoch;
    VECTOR(uint32_t) declared;
    struct arb_junction *innermost, *on_break, *on_continue, *on_return;
    const ir_function *function;

    struct map constants, literal_tables, pinned_indices, refused;
    struct fuel fuel;
    uint32_t depth;
    source_place place; /* of the statement */
};

/* ---- walk.c */

/* A lane for each component. */
const arb_lane *arb_evaluate(struct arb_walk *walk, const ir_rvalue *value);
/* For a scalar or a vector. */
arb_vector arb_evaluate_vector(struct arb_walk *walk, const ir_rvalue *value);
/* All ARB_UNDEFINED. */
arb_lane *arb_new_lanes(struct arb_walk *walk, uint32_t count);

static inline arb_vector
arb_vector_at(const arb_lane *lanes, unsigned count)
{
    arb_vector vector = {count, {0}};
    memcpy(vector.lanes, lanes, count * sizeof *lanes);
    return vector;
}

static inline void
arb_put_vector(arb_lane *lanes, arb_vector vector)
{
    memcpy(lanes, vector.lanes, vector.count * sizeof *lanes);
}

/* ---- paths.c */

struct arb_path *arb_new_path(struct arb_walk *walk);
/* A copy of the current one. */
struct arb_path *arb_fork(struct arb_walk *walk);
void arb_open(struct arb_walk *walk, struct arb_junction *junction);
/* The current path goes to the junction. */
void arb_jump(struct arb_walk *walk, struct arb_junction *junction);
/* Goes on after the innermost junction, with all that came to it. */
void arb_close(struct arb_walk *walk);
/* The same for one around a whole statement, whose variables then end. */
void arb_close_scope(struct arb_walk *walk);
void arb_kill(struct arb_walk *walk);
/* Where the condition holds, `lanes` become `chosen`. */
void arb_overwrite(struct arb_walk *walk, const ir_type *type, arb_lane *lanes, arb_lane condition,
                   const arb_lane *chosen);
/* The cell's lanes on the current path, to write to. */
arb_lane *arb_writable(struct arb_walk *walk, uint32_t cell, const ir_type *type);

/* ---- access.c */

const arb_lane *arb_load_variable(struct arb_walk *walk, const ir_dereference_variable *use);
const arb_lane *arb_load_element(struct arb_walk *walk, const ir_dereference_array *element);
/* Works out the indices in an argument now, for a store after the call. */
void arb_pin_indices(struct arb_walk *walk, const ir_rvalue *target);
void arb_store(struct arb_walk *walk, const ir_rvalue *target, const arb_lane *lanes);

/* ---- operations.c and textures.c */

const arb_lane *arb_operate(struct arb_walk *walk, const ir_expression *expression);
void arb_put_constants(arb_graph *graph, arb_lane *lanes, const ir_type *type,
                       const ir_scalar *values);
/* Four lanes, even for a comparison. */
const arb_lane *arb_sample(struct arb_walk *walk, const ir_texture *texture);

/* ---- refusals.c. Each place is reported once, however often the walk comes by. */

#define ARB_REFUSE(walk, ...) link_refuse((walk)->stage->program, __VA_ARGS__)
/* Lanes to go on with, for what was refused. */
arb_lane *arb_unknown(struct arb_walk *walk, uint32_t count);
void arb_refuse_operation(struct arb_walk *walk, source_place place, ir_op op);
void arb_refuse_intrinsic(struct arb_walk *walk, source_place place, const ir_intrinsic_info *info);
/* These report it, and return false, if the machine cannot have it. */
bool arb_check_variable(struct arb_walk *walk, source_place place, const ir_variable *variable);
bool arb_check_texture(struct arb_walk *walk, const ir_texture *texture);
void arb_check_properties(struct arb_walk *walk);
/* Gives up on a shader that would take too much time or memory. */
void arb_spend(struct arb_walk *walk, uint64_t work);
