/*
 * Loads and stores. Every store is made, so memory is always right, and a load is left out whenever
 * the walk knows what it would give. The sweep then drops the variables that no load is left of.
 */
#include "ssa/walk.h"

enum memory {
    FIXED,  /* while the shader runs */
    OWN,    /* the invocation's */
    COMMON, /* to several invocations. Two variables there may be the same memory */
};

static enum memory
memory_of(const struct walk *walk, const ir_variable *variable)
{
    ir_mode mode = variable->mode;
    if (!ir_mode_has(mode, MODE_WRITABLE) || variable->type->contains & IR_OPAQUES ||
        (mode == IR_MODE_PRIVATE && !walk->survey.is_written[variable->number] &&
         !(variable->type->contains & IR_ANY(FOREIGN))))
        return FIXED;
    if (mode == IR_MODE_TASK_PAYLOAD && walk->shader->stage == GLIR_STAGE_MESH)
        return FIXED;
    bool is_shared_output =
        mode == IR_MODE_OUTPUT && ir_stage_in(walk->shader->stage, WITH_BARRIERS);
    return ir_mode_is_exposed(mode) || is_shared_output ? COMMON : OWN;
}

bool
ssa_is_own(const struct walk *walk, const ir_variable *variable)
{
    return memory_of(walk, variable) == OWN;
}

/* ---- Loads */

/* Two loads through one pointer give the same if they have the same epoch. */
static ssa_id
epoch_of(const struct walk *walk, ssa_id pointer)
{
    const ssa_value *root = ssa_at(walk, ssa_root_of(walk, pointer));
    switch (memory_of(walk, root->variable)) {
    case OWN:
        return MAX(root->tied, walk->own_epoch);
    case COMMON:
        return walk->common_epoch;
    default:
        return ir_is_volatile_input(walk->shader->stage, root->variable->qualifiers.system_value)
                   ? walk->flow_epoch
                   : 0;
    }
}

static ssa_id
make_load(struct walk *walk, ssa_id pointer, ssa_id epoch)
{
    ssa_id id = SSA_MAKE(walk, SSA_LOAD, ssa_type(walk, pointer), pointer);
    ssa_value *load = ssa_at(walk, id);
    load->format = ssa_at(walk, pointer)->format;
    load->is_volatile = ssa_at(walk, pointer)->is_volatile;
    load->is_root = load->is_volatile && !ir_is_opaque(load->type);
    load->epoch = epoch;
    return load->is_root ? id : ssa_share(walk, id);
}

/* What is read from a table, or from a global that keeps its initial value; or 0. */
static ssa_id
read_initial_value(struct walk *walk, ssa_id pointer)
{
    ssa_id root = ssa_root_of(walk, pointer);
    const ssa_value *variable = ssa_at(walk, root);
    if (!variable->operand_count || variable->variable->mode == IR_MODE_UNIFORM ||
        memory_of(walk, variable->variable) != FIXED)
        return 0;
    ssa_id value = ssa_operand(walk, root, 0);
    for (uint32_t i = 1; pointer != root && i < ssa_at(walk, pointer)->operand_count; i++) {
        const ir_scalar *index = ssa_known(walk, ssa_operand(walk, pointer, i));
        if (!index || index->u >= ir_part_count(ssa_type(walk, value)))
            return 0;
        value = ssa_extract(walk, value, (uint32_t)index->u);
    }
    return value;
}

static ssa_id
load_from_memory(struct walk *walk, ssa_id pointer)
{
    ssa_id epoch = epoch_of(walk, pointer);
    if (ssa_is(walk, epoch, SSA_STORE) && ssa_operand(walk, epoch, 0) == pointer &&
        ssa_is_available(walk, epoch) && !ssa_at(walk, pointer)->is_volatile)
        return ssa_operand(walk, epoch, 1);
    const ir_variable *variable = ssa_at(walk, ssa_root_of(walk, pointer))->variable;
    enum memory memory = memory_of(walk, variable);
    if (memory != FIXED)
        walk->last_read = ssa_next_id(walk) - 1;
    /* GLSL 4.60, 4.3.8: shared variables are coherent without saying so. A buffer has to say it. */
    if (memory == COMMON && !ir_mode_is_buffer(variable->mode) &&
        !ir_mode_has(variable->mode, MODE_RAY_DATA))
        walk->last_poll = walk->last_read;
    return make_load(walk, pointer, epoch);
}

ssa_id
ssa_load(struct walk *walk, ssa_id pointer)
{
    if (!walk->optimizes)
        return make_load(walk, pointer, 0);
    ssa_id known = ssa_recall(walk, pointer);
    if (!known)
        known = read_initial_value(walk, pointer);
    return known ? known : load_from_memory(walk, pointer);
}

/* To load a whole aggregate from a buffer is to copy it part by part, into another layout. */
ssa_id
ssa_load_part(struct walk *walk, ssa_id load, uint32_t index)
{
    ssa_id pointer = ssa_operand(walk, load, 0), epoch = ssa_at(walk, load)->epoch;
    const ir_type *block = ir_without_arrays(ssa_type(walk, ssa_root_of(walk, pointer)));
    if (!ir_is_aggregate(ssa_type(walk, load)) || !ir_is_block(block) || !block->packing ||
        ssa_at(walk, load)->is_volatile || epoch != epoch_of(walk, pointer))
        return 0;
    return make_load(walk, ssa_pointer_to_part(walk, pointer, index), epoch);
}

/* ---- Stores */

/* Unties earlier stores from the variable, among the last few that nothing can have read. */
static void
untie_overwritten(struct walk *walk, ssa_id variable, ssa_id pointer)
{
    enum { MOST_STORES = 8 };
    ir_mode mode = ssa_at(walk, variable)->variable->mode;
    bool is_seen_outside =
        ir_mode_is_buffer(mode) || (mode == IR_MODE_OUTPUT && ssa_at(walk, variable)->is_root);
    ssa_id *link = &ssa_at(walk, variable)->tied, since = MAX(walk->flow_epoch, walk->last_read);
    for (unsigned left = MOST_STORES; left > 0 && *link > since; left--) {
        ssa_id store = *link;
        if (ssa_is(walk, store, SSA_STORE) &&
            (pointer == variable || pointer == ssa_operand(walk, store, 0))) {
            *link = ssa_at(walk, store)->tied;
            ssa_at(walk, store)->tied = 0;
            ssa_at(walk, store)->is_root = false;
            if (is_seen_outside)
                VECTOR_PUSH(walk->arena, &walk->overwritten, store);
        } else {
            link = &ssa_at(walk, store)->tied;
        }
    }
}

void
ssa_store(struct walk *walk, ssa_id pointer, ssa_id value)
{
    ssa_id id = SSA_MAKE(walk, SSA_STORE, NULL, pointer, value);
    if (!walk->optimizes) {
        if (ssa_is(walk, pointer, SSA_NONE))
            ssa_hold(walk, pointer, id);
        return;
    }
    ssa_id root = ssa_root_of(walk, pointer);
    const ir_variable *variable = ssa_at(walk, root)->variable;
    if (!ssa_at(walk, pointer)->is_volatile)
        untie_overwritten(walk, root, pointer);
    if (!ssa_is_own(walk, variable))
        walk->common_epoch = id;
    ssa_tie(walk, root, id);
    /* What lies in a block may be read by the application, or through another block. */
    ssa_at(walk, id)->is_root = ir_mode_has(variable->mode, MODE_LAID_OUT);
    ssa_remember(walk, pointer, value);
    if (pointer == root)
        ssa_name_after(walk, root, value);
}

/* ---- The targets of assignments */

/* A swizzle of several components, which no pointer can express. */
static const ir_swizzle *
wide_swizzle(const ir_rvalue *target)
{
    return ir_is_vector(target->type) ? ir_as_swizzle(target) : NULL;
}

ssa_id
ssa_locate_target(struct walk *walk, ir_rvalue *target)
{
    if (ssa_may_be_dormant(walk, target))
        return ssa_locate_temporary(walk, ir_as_dereference_variable(target)->variable);
    return ssa_pointer_to(walk, wide_swizzle(target) ? ir_selected_from(target) : target);
}

ssa_id
ssa_load_target(struct walk *walk, const ir_rvalue *target, ssa_id pointer)
{
    const ir_swizzle *swizzle = wide_swizzle(target);
    if (ssa_is(walk, pointer, SSA_NONE))
        ssa_wake(walk, pointer);
    ssa_id whole = ssa_load(walk, pointer);
    return swizzle ? ssa_swizzle(walk, whole, swizzle->components, swizzle->count) : whole;
}

static void
store_each_component(struct walk *walk, const ir_swizzle *swizzle, ssa_id pointer, ssa_id value)
{
    for (unsigned i = 0; i < swizzle->count; i++) {
        ssa_id component = ssa_pointer_to_part(walk, pointer, swizzle->components[i]);
        ssa_store(walk, component, ssa_extract(walk, value, i));
    }
}

void
ssa_store_target(struct walk *walk, const ir_rvalue *target, ssa_id pointer, ssa_id value)
{
    const ir_swizzle *swizzle = wide_swizzle(target);
    if (!swizzle) {
        ssa_store(walk, pointer, value);
        return;
    }
    /* Elsewhere, the other components may belong to another invocation. */
    ssa_id old = ir_mode_has(ir_variable_of(target)->mode, MODE_OWN) ? ssa_load(walk, pointer)
                                                                     : ssa_recall(walk, pointer);
    if (old)
        ssa_store(walk, pointer, ssa_overwrite(walk, old, swizzle->components, value));
    else
        store_each_component(walk, swizzle, pointer, value);
}
