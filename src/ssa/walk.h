/* What the parts of the final visitor share. docs/optimizer.md explains how they work together. */
#pragma once

#include "ir/visitor.h"
#include "ssa/ssa.h"
#include "ssa/survey.h"

/* What a scalar, a vector or a column within a variable is known to hold. */
struct cell {
    ssa_id value; /* 0 if only memory knows */
    ssa_id variable;
    uint32_t scope; /* the last in which the trail got its old value */
    uint32_t row;   /* while edges merge: where its values are among `pending` */
};

/* A stretch of the walk whose changes to the cells can be undone. */
struct scope {
    uint32_t serial;
    uint32_t first_cell; /* this one and the later ones belong to variables within it */
    uint32_t first_change;
};

/* An entry of the trail. */
struct change {
    uint32_t cell;
    ssa_id old_value;
    uint32_t old_scope;
};

/* A point at which several ways through the code meet, from the point at which they part. */
struct join {
    ssa_id opener; /* of the construct; 0 if there is none, as in an unrolled loop */
    struct scope scope, outer;
    struct edge *edges;
    uint32_t edge_count;
    /* If nothing loops, a jump from the region `home` only has to skip the rest of it. */
    bool can_skip, is_skipping;
    ssa_id home;
};

/* A function that is being inlined. */
struct frame {
    ssa_id result;         /* a variable, or 0 */
    struct join *exit;     /* NULL if each `return` is the last thing that the function does */
    ssa_id has_returned;   /* a variable, for a `return` that has a loop or a switch to leave */
    uint32_t deep_returns; /* of that kind, so far */
};

/* An attempt to unroll a loop. */
struct trial {
    uint32_t cost, cost_to_beat;
    ssa_id counted; /* the cost is that of the values before this one */
};

struct numbering_table {
    struct numbered *entries;
    uint32_t count, capacity;
};

struct walk {
    ir_visitor visitor;
    ir_shader *shader;
    struct arena *arena;
    struct diagnostics *diagnostics;
    const ssa_options *options;
    ssa_module *module;
    ssa_id result;                 /* of the rvalue that was just visited */
    VECTOR(ssa_id) pending;        /* a stack of the operands of values that are not yet made */
    VECTOR(const void *) outgrown; /* buffers of values */
    ssa_id *variables;             /* by variable number */
    ssa_function **instances;      /* by function number */
    struct map aggregates;         /* constant ones, and the tables that hold them */
    struct map results; /* from a temporary of a spirv_type to the intrinsic that it stands for */

    /* Where the walk is, and what the next value gets */
    ssa_function *function;
    source_place place;
    ssa_id region;
    uint32_t depth; /* of constructs and of inlined calls */
    bool is_relaxed, is_precise;
    bool is_reached;
    bool is_in_continuing;
    struct join *breaks, *continues; /* where those jumps go */
    struct frame *frame;             /* or NULL */
    struct trial *trial;             /* or NULL */
    bool trial_has_failed;

    /* For a debugger */
    ssa_notes *notes; /* of the current function; NULL if none are taken */
    const ssa_inlining *inlining;
    struct map locals; /* by their pointers */

    /* The rest is for optimising. Specialisation constants come before it starts. */
    bool optimizes;
    struct survey survey;
    struct fuel fuel;
    struct numbering_table numbering;
    VECTOR(struct cell) cells;
    VECTOR(struct change) trail;
    struct scope scope;
    uint32_t scope_count;
    uint64_t phi_edges;         /* of all phis so far */
    VECTOR(ssa_id) overwritten; /* stores to outputs and buffers, which the sweep decides about */
    /* Each epoch is the last value that may have changed ... */
    ssa_id flow_epoch;   /* which invocations run, or which block they are in */
    ssa_id common_epoch; /* memory that other invocations see */
    ssa_id own_epoch;    /* any of the invocation's own variables, other than by a store */
    ssa_id last_read;    /* and the stores up to this one may have been read */
    ssa_id last_poll;    /* the last before a read of what another invocation may be writing */
};

/* Whether the walk can still afford to follow what variables hold. */
static inline bool
ssa_follows_variables(const struct walk *walk)
{
    return walk->fuel.spent < walk->fuel.allowed;
}

/* Copies of code, by inlining or by unrolling, may use up half of the work. */
static inline bool
ssa_can_afford_copies(const struct walk *walk)
{
    return walk->fuel.spent < walk->fuel.allowed / 2;
}

static inline const struct function_facts *
ssa_facts(const struct walk *walk, const ir_function *function)
{
    return &walk->survey.functions[function->number];
}

/* ---- values.c */

/* Valid until the next value is made. */
static inline ssa_value *
ssa_at(const struct walk *walk, ssa_id id)
{
    return &walk->module->values.items[id];
}

static inline const ir_type *
ssa_type(const struct walk *walk, ssa_id id)
{
    return ssa_at(walk, id)->type;
}

static inline bool
ssa_is(const struct walk *walk, ssa_id id, ssa_kind kind)
{
    return ssa_at(walk, id)->kind == kind;
}

static inline ssa_id
ssa_operand(const struct walk *walk, ssa_id id, uint32_t index)
{
    return ssa_operands(walk->module, ssa_at(walk, id))[index];
}

static inline ssa_id *
ssa_edit_operands(struct walk *walk, ssa_id id)
{
    return walk->module->operands.items + ssa_at(walk, id)->first_operand;
}

/* The value, or what it is a copy of. */
static inline ssa_id
ssa_resolve(const struct walk *walk, ssa_id id)
{
    while (ssa_is(walk, id, SSA_COPY))
        id = ssa_operand(walk, id, 0);
    return id;
}

/* The region, or if that is of a block that needed no construct, the one around it. */
static inline ssa_id
ssa_resolve_region(const struct walk *walk, ssa_id region)
{
    while (region && ssa_is(walk, region, SSA_NONE))
        region = ssa_at(walk, region)->region;
    return region;
}

static inline ssa_id
ssa_next_id(const struct walk *walk)
{
    return walk->module->values.count;
}

ssa_id ssa_make(struct walk *walk, ssa_kind kind, const ir_type *type, const ssa_id *operands,
                uint32_t count);

#define SSA_MAKE(walk, kind, type, ...)                       \
    ssa_make(walk, kind, type, (const ssa_id[]){__VA_ARGS__}, \
             sizeof((ssa_id[]){__VA_ARGS__}) / sizeof(ssa_id))

static inline void
ssa_push(struct walk *walk, ssa_id operand)
{
    VECTOR_PUSH(walk->arena, &walk->pending, operand);
}

/* Makes a value from the operands that were pushed since the stack had `base` of them. */
ssa_id ssa_make_pending(struct walk *walk, ssa_kind kind, const ir_type *type, uint32_t base);
/* A marker, or something else that may change which invocations run. The operand may be 0. */
ssa_id ssa_mark(struct walk *walk, ssa_kind kind, ssa_id operand);
/* Makes `id` live whenever `owner` is. */
void ssa_tie(struct walk *walk, ssa_id owner, ssa_id id);
/* Takes back the values from `first` to before `end`, but for those that hold everywhere. */
void ssa_drop(struct walk *walk, ssa_id first, ssa_id end);

/* Keeps `values`. */
ssa_id ssa_constant(struct walk *walk, const ir_type *type, const ir_scalar *values);
/* A numeric constant with this value in every component. */
ssa_id ssa_number(struct walk *walk, const ir_type *type, ir_scalar value);
ssa_id ssa_index(struct walk *walk, uint32_t index);
ssa_id ssa_undefined(struct walk *walk, const ir_type *type);
/* The components of a constant, if the walk optimises; or else NULL. */
const ir_scalar *ssa_known(const struct walk *walk, ssa_id id);

/* ---- numbering.c */

/* Whether the value is sure to have been worked out, by every way to the current point. */
bool ssa_is_available(const struct walk *walk, ssa_id id);
/* For the value just made: takes it back and returns an equal one, if that is available. */
ssa_id ssa_share(struct walk *walk, ssa_id id);

/* ---- parts.c */

/* Whether an instruction can name this component of a vector or a cooperative matrix. */
static inline bool
ssa_has_component(const ir_type *type, uint64_t index)
{
    return index < (ir_is_uncounted(type) ? INT32_MAX : type->components);
}

/* A scalar is its own first part. Of a cooperative matrix, this is a component. */
ssa_id ssa_extract(struct walk *walk, ssa_id whole, uint32_t index);
/* The long vector or the cooperative matrix with one component changed. */
ssa_id ssa_insert(struct walk *walk, ssa_id whole, uint32_t index, ssa_id scalar);
/* Gives 0 for a cooperative matrix, unless the index is known. */
ssa_id ssa_component(struct walk *walk, ssa_id vector, ssa_id index);
/* From the parts that were pushed since the stack had `base` operands. */
ssa_id ssa_construct(struct walk *walk, const ir_type *type, uint32_t base);
/* A vector of this type with the scalar in every component. */
ssa_id ssa_splat(struct walk *walk, ssa_id scalar, const ir_type *type);
ssa_id ssa_swizzle(struct walk *walk, ssa_id value, const uint8_t *components, unsigned count);
/* The vector with those of `value`, a vector or a scalar, in place of these components. */
ssa_id ssa_overwrite(struct walk *walk, ssa_id vector, const uint8_t *components, ssa_id value);

/* ---- lanes.c */

/* A component of a vector. A scalar is its own first one. */
struct lane {
    ssa_id value;
    uint8_t index;
};

/* The same component, in the value that first had it. */
struct lane ssa_trace(const struct walk *walk, struct lane lane);
/* A vector of these components, or 0 if it takes more than one instruction from their origins. */
ssa_id ssa_gather(struct walk *walk, const ir_type *type, const struct lane *lanes);

/* ---- operations.c */

/* Applies an operation of the tree, in as many steps as SSA_OPERATION needs. */
ssa_id ssa_operation(struct walk *walk, ir_op op, const ir_type *type, const ssa_id *operands);

/* ---- simplify.c */

struct operation {
    ir_op op;
    const ir_type *type;
    ssa_id operands[IR_MAX_OPERANDS];
};

/* Returns what the operation gives, if that needs no instruction. Otherwise it may rewrite it. */
ssa_id ssa_simplify(struct walk *walk, struct operation *operation);

/* ---- variables.c */

/* The pointer to a variable, or the value of a constant one. */
ssa_id ssa_variable(struct walk *walk, const ir_variable *variable);
/* For a new variable or parameter. */
void ssa_describe_variable(struct walk *walk, ssa_id id, const ir_variable *variable);
/* Begins a new life of a local variable. */
void ssa_declare(struct walk *walk, const ir_variable *variable);
ssa_id ssa_temporary(struct walk *walk, const ir_type *type);
/* Whether the rvalue is read through a pointer. */
bool ssa_is_in_memory(const ir_rvalue *value);
ssa_id ssa_pointer_to(struct walk *walk, ir_rvalue *value);
ssa_id ssa_pointer_to_part(struct walk *walk, ssa_id whole, uint32_t index);

/* The variable or the parameter that a pointer points into. */
static inline ssa_id
ssa_root_of(const struct walk *walk, ssa_id pointer)
{
    while (ssa_is(walk, pointer, SSA_ACCESS))
        pointer = ssa_operand(walk, pointer, 0);
    return pointer;
}

/* ---- temporaries.c */

static inline bool
ssa_may_be_dormant(const struct walk *walk, const ir_rvalue *value)
{
    const ir_dereference_variable *name = ir_as_dereference_variable(value);
    return !walk->optimizes && name && name->variable->mode == IR_MODE_TEMPORARY;
}

/* The pointer to a temporary, for a store. It does not wake. */
ssa_id ssa_locate_temporary(struct walk *walk, const ir_variable *temporary);
/* After a store through that pointer, if it is dormant. */
void ssa_hold(struct walk *walk, ssa_id temporary, ssa_id store);
/* What a load would give, if the rvalue names a temporary that can stay dormant; or else 0. */
ssa_id ssa_held(const struct walk *walk, const ir_rvalue *value);
/* For any other use of a dormant one. */
void ssa_wake(struct walk *walk, ssa_id temporary);

/* ---- memory.c */

/* Whether no other invocation sees the variable, and the shader may write it. */
bool ssa_is_own(const struct walk *walk, const ir_variable *variable);
ssa_id ssa_load(struct walk *walk, ssa_id pointer);
void ssa_store(struct walk *walk, ssa_id pointer, ssa_id value);
/* Loads a part of what `load` did, if that is cheaper than to extract it; or else returns 0. */
ssa_id ssa_load_part(struct walk *walk, ssa_id load, uint32_t index);
/* Assignment takes two steps, since a call works out where its results go before it runs. */
ssa_id ssa_locate_target(struct walk *walk, ir_rvalue *target);
ssa_id ssa_load_target(struct walk *walk, const ir_rvalue *target, ssa_id pointer);
void ssa_store_target(struct walk *walk, const ir_rvalue *target, ssa_id pointer, ssa_id value);

/* ---- cells.c */

enum { SSA_LARGEST_FOLLOWED = 256 }; /* in scalars */

static inline bool
ssa_fits_a_cell(const ir_type *type)
{
    return type->class_bits & (IR_GENTYPES | IR_REFERENCES | IR_PARAMETRICS);
}

/* A cell's number is that of its first scalar, so most of an aggregate's stay empty. */
static inline uint32_t
ssa_cell_count(const ir_type *type)
{
    return ssa_fits_a_cell(type) ? 1 : type->components;
}

/* Gives a variable its cells, and returns true, if it is small enough. They know nothing yet. */
bool ssa_follow(struct walk *walk, ssa_id variable);
/* Where ways meet. */
void ssa_set_cell(struct walk *walk, uint32_t number, ssa_id value);
/* What the cell holds, from memory if need be. */
ssa_id ssa_read_cell(struct walk *walk, uint32_t cell);
/* What a load would give, or 0 if that is not known. */
ssa_id ssa_recall(struct walk *walk, ssa_id pointer);
/* After a store. The value is 0 if it is not known. */
void ssa_remember(struct walk *walk, ssa_id pointer, ssa_id value);
/* For -g: notes that the variable had this value. */
void ssa_name_after(struct walk *walk, ssa_id variable, ssa_id value);

/* ---- joins.c */

void ssa_open_join(struct walk *walk, struct join *join, ssa_id opener);
/* If the current point is reached, it leads to the join, by way of this marker. */
void ssa_arrive(struct walk *walk, struct join *join, ssa_id marker);
/* Goes back to where the ways parted, in order to walk the next. */
void ssa_rewind(struct walk *walk, struct join *join);
/* The same after the last of them. */
void ssa_close_join(struct walk *walk, struct join *join);
/* After either of those: goes on from where the edges so far meet, with phis where they differ. */
void ssa_merge(struct walk *walk, struct join *join);
/* Whether the budget has room for phis with so many edges in all. */
bool ssa_can_afford_phis(const struct walk *walk, uint32_t edges);
/* A phi for the cell, of the operands that were pushed since the stack had `base` of them. */
ssa_id ssa_phi(struct walk *walk, uint32_t cell, uint32_t base);

/* ---- constructs.c */

/* The markers that begin a construct, begin its next region, and end it. */
ssa_id ssa_open(struct walk *walk, ssa_kind kind, ssa_id operand);
ssa_id ssa_divide(struct walk *walk, ssa_id opener, ssa_kind kind);
ssa_id ssa_close(struct walk *walk, ssa_id opener, ssa_kind kind, ssa_id operand);
/* After ssa_close() and ssa_close_join(): goes on with what follows the construct. */
void ssa_leave(struct walk *walk, struct join *exit);
/* A stretch of code that a `break` can leave. It only becomes a construct if one has to. */
void ssa_open_block(struct walk *walk, struct join *exit);
void ssa_close_block(struct walk *walk, struct join *exit);

void ssa_jump(struct walk *walk, ssa_kind kind, struct join *target);
/* The marker of a jump to a construct, and its edge. The condition may be 0. */
ssa_id ssa_mark_jump(struct walk *walk, ssa_kind kind, struct join *target, ssa_id condition);
/* Leaves the function or the shader. The operand may be 0. */
void ssa_exit(struct walk *walk, ssa_kind kind, ssa_id operand);

/* ---- branches.c */

struct condition {
    ssa_id value;
    bool is_negated;
};

void ssa_break_if(struct walk *walk, struct condition condition);
void ssa_if(struct walk *walk, const ir_if *branch);

void ssa_switch(struct walk *walk, const ir_switch *choice);

/* ---- loops.c */

void ssa_loop(struct walk *walk, ir_loop *loop);
/* Returns whether to go round again, or 0 if there is no such question. */
ssa_id ssa_walk_continuing(struct walk *walk, const ir_loop *loop);

/* ---- unroll.c */

/* Tries to do better than the loop just walked, which begins at `first`. Drops it if so. */
bool ssa_replace_loop(struct walk *walk, const ir_loop *loop, ssa_id first);
/* Within such an attempt. */
void ssa_unroll(struct walk *walk, const ir_loop *loop);

/* ---- intrinsics.c */

void ssa_intrinsic(struct walk *walk, const ir_intrinsic *intrinsic);

/* ---- calls.c */

/* The function for these arguments' formats. A new one is added to the module, to be walked. */
ssa_function *ssa_instance(struct walk *walk, const ir_function *function, const ssa_id *arguments);
void ssa_bind_parameters(struct walk *walk, const ssa_function *function);
/* Gives a parameter the value or the pointer that was passed for it. */
void ssa_bind(struct walk *walk, const ir_variable *parameter, ssa_id passed);
/* After a value that runs the function: forgets all that it may write, but through its parameters.
 */
void ssa_forget_calls(struct walk *walk, ssa_id after, const ir_function *callee);
void ssa_call(struct walk *walk, const ir_call *call);

/* ---- inline.c */

bool ssa_should_inline(const struct walk *walk, const ir_function *function);
/* Returns the result, or 0. */
ssa_id ssa_inline(struct walk *walk, const ir_function *function, const ssa_id *passed);
void ssa_return(struct walk *walk, ssa_id value);
/* After a loop or a switch, with the count from before it: leaves further, if it has returned. */
void ssa_go_on_returning(struct walk *walk, uint32_t deep_returns);

static inline uint32_t
ssa_deep_returns(const struct walk *walk)
{
    return walk->frame ? walk->frame->deep_returns : 0;
}

/* Whether what follows the statement is to be walked as its `else`. */
static inline bool
ssa_takes_the_rest(const struct walk *walk, const ir_instruction *statement)
{
    return walk->frame && !walk->frame->exit && ssa_is_guard(statement);
}

/* ---- notes.c. Only for a walk that has `notes`. */

/* A debugger is told the place of each operation, where otherwise that of its statement will do. */
void ssa_visit_at_own_place(struct walk *walk, ir_rvalue *value);
void ssa_note_declaration(struct walk *walk, const ir_variable *variable, ssa_id pointer);
/* Of the cells of this type from that one on. The value is 0 if it is not known. */
void ssa_note_assignment(struct walk *walk, uint32_t cell, const ir_type *type, ssa_id value);
/* The same for one cell that changes where ways part or meet, and so at no place in the source. */
void ssa_note_flow(struct walk *walk, uint32_t cell, ssa_id value);
/* Before the callee is walked in place of a call. Its `end` is left to the caller. */
ssa_inlining *ssa_note_inlining(struct walk *walk, const ir_function *callee);
/* Of the first `end` notes, those that were taken after this value was made. */
void ssa_drop_notes(struct walk *walk, ssa_id after, uint32_t end);
/* Once the sweep knows what is live: leaves only that in the notes. */
void ssa_resolve_notes(struct walk *walk, ssa_function *function);
/* At the end: moves each to the instruction that follows it, and drops those that say nothing. */
void ssa_settle_notes(struct walk *walk);

/* ---- sweep.c and flatten.c */

/* Drops all that nothing needs. */
void ssa_sweep(struct walk *walk);
/* After the sweep: makes selects of small branches, and takes empty arms out of the others. */
void ssa_flatten(struct walk *walk, const ssa_function *function);

/* ---- walk.c */

static inline ssa_id
ssa_evaluate(struct walk *walk, ir_rvalue *value)
{
    fuel_spend(&walk->fuel, 1);
    if (walk->notes)
        ssa_visit_at_own_place(walk, value);
    else
        ir_accept(value, &walk->visitor);
    return walk->result;
}

/* This statement and those after it. */
void ssa_walk_from(struct walk *walk, ir_instruction *statement);
