/* Variables, pointers, loads and stores. */
#include "ssa/walk.h"

static ssa_id
make_variable(struct walk *walk, const ir_variable *variable, ssa_id initial)
{
    ssa_id id = ssa_make(walk, SSA_VARIABLE, variable->type, &initial, initial != 0);
    ssa_value *value = ssa_at(walk, id);
    value->variable = variable;
    value->is_pointer = true;
    value->is_relaxed = ir_is_relaxed(variable->qualifiers.precision);
    value->format = variable->qualifiers.format;
    return id;
}

static ssa_id
first_use(struct walk *walk, const ir_variable *variable)
{
    ssa_id initial = variable->initializer ? ssa_evaluate(walk, variable->initializer) : 0;
    if (variable->mode == IR_MODE_CONSTANT)
        return initial;
    if (variable->mode != IR_MODE_SPECIALIZATION)
        return make_variable(walk, variable, initial);
    ssa_id id = SSA_MAKE(walk, SSA_SPECIALIZATION, variable->type, initial);
    ssa_at(walk, id)->variable = variable;
    return id;
}

ssa_id
ssa_variable(struct walk *walk, const ir_variable *variable)
{
    if (!walk->variables[variable->number])
        walk->variables[variable->number] = first_use(walk, variable);
    return walk->variables[variable->number];
}

/* A variable that the tree does not have, and so one without a number. */
static ssa_id
make_hidden_variable(struct walk *walk, const ir_type *type, ir_mode mode, ssa_id initial)
{
    ir_variable *variable = ir_variable_new(walk->arena, walk->place);
    variable->name = "";
    variable->type = type;
    variable->mode = mode;
    return make_variable(walk, variable, initial);
}

ssa_id
ssa_temporary(struct walk *walk, const ir_type *type)
{
    return make_hidden_variable(walk, type, IR_MODE_TEMPORARY, 0);
}

static bool
is_stored_variable(const ir_rvalue *value)
{
    const ir_dereference_variable *name = ir_as_dereference_variable(value);
    return name && name->variable->mode != IR_MODE_CONSTANT &&
           name->variable->mode != IR_MODE_SPECIALIZATION;
}

bool
ssa_is_in_memory(const ir_rvalue *value)
{
    for (;; value = ir_selected_from(value)) {
        const ir_dereference_array *element = ir_as_dereference_array(value);
        /* Only a vector can be indexed at run time without a pointer. */
        if (element && !ir_as_constant(element->index) && !ir_is_vector(element->array->type))
            return true;
        if (!element && !ir_as_dereference_record(value))
            return is_stored_variable(value);
    }
}

/* Puts a value where a pointer can reach it. All uses of a constant share one table. */
static ssa_id
put_into_memory(struct walk *walk, ir_rvalue *value)
{
    const ir_constant *constant = ir_constant_of(value);
    ssa_id id = ssa_evaluate(walk, value);
    if (!constant) {
        ssa_id temporary = ssa_temporary(walk, value->type);
        SSA_MAKE(walk, SSA_STORE, NULL, temporary, id);
        return temporary;
    }
    union map_value *table = map_at(&walk->aggregates, value->type, (uintptr_t)constant->values);
    if (!table->number)
        table->number = make_hidden_variable(walk, value->type, IR_MODE_PRIVATE, id);
    return (ssa_id)table->number;
}

/* Pushes the pointer that the rvalue starts from, and then its indices. */
static void
push_path(struct walk *walk, ir_rvalue *value)
{
    ir_rvalue *whole = ir_selected_from(value);
    if (!whole) {
        ssa_push(walk, is_stored_variable(value) ? ssa_variable(walk, ir_variable_of(value))
                                                 : put_into_memory(walk, value));
        return;
    }
    push_path(walk, whole);
    if (ir_as_dereference_array(value))
        ssa_push(walk, ssa_evaluate(walk, ir_as_dereference_array(value)->index));
    else if (ir_as_dereference_record(value))
        ssa_push(walk, ssa_index(walk, ir_as_dereference_record(value)->field));
    else if (ir_is_vector(whole->type))
        ssa_push(walk, ssa_index(walk, ir_as_swizzle(value)->components[0]));
}

static ssa_id
finish_access(struct walk *walk, const ir_type *type, uint32_t base)
{
    ssa_id root = walk->pending.items[base];
    if (walk->pending.count == base + 1) {
        walk->pending.count = base;
        return root;
    }
    ssa_id id = ssa_make_pending(walk, SSA_ACCESS, type, base);
    ssa_at(walk, id)->is_pointer = true;
    ssa_at(walk, id)->format = ssa_at(walk, root)->format;
    return id;
}

ssa_id
ssa_pointer_to(struct walk *walk, ir_rvalue *value)
{
    uint32_t base = walk->pending.count;
    push_path(walk, value);
    return finish_access(walk, value->type, base);
}

ssa_id
ssa_load(struct walk *walk, ssa_id pointer)
{
    ssa_id id = SSA_MAKE(walk, SSA_LOAD, ssa_at(walk, pointer)->type, pointer);
    ssa_at(walk, id)->format = ssa_at(walk, pointer)->format;
    return id;
}

/* A swizzle of several components, which no pointer can express. */
static const ir_swizzle *
wide_swizzle(const ir_rvalue *target)
{
    return ir_is_vector(target->type) ? ir_as_swizzle(target) : NULL;
}

ssa_id
ssa_locate_target(struct walk *walk, ir_rvalue *target)
{
    return ssa_pointer_to(walk, wide_swizzle(target) ? ir_selected_from(target) : target);
}

ssa_id
ssa_load_target(struct walk *walk, const ir_rvalue *target, ssa_id pointer)
{
    const ir_swizzle *swizzle = wide_swizzle(target);
    ssa_id whole = ssa_load(walk, pointer);
    return swizzle ? ssa_swizzle(walk, whole, swizzle->components, swizzle->count) : whole;
}

static void
store_each_component(struct walk *walk, const ir_swizzle *swizzle, ssa_id pointer, ssa_id value)
{
    for (unsigned i = 0; i < swizzle->count; i++) {
        uint32_t base = walk->pending.count;
        ssa_push(walk, pointer);
        ssa_push(walk, ssa_index(walk, swizzle->components[i]));
        ssa_id component = finish_access(walk, ir_part_type(swizzle->base.type, 0), base);
        ssa_id part = ssa_extract(walk, value, i);
        SSA_MAKE(walk, SSA_STORE, NULL, component, part);
    }
}

static void
store_merged(struct walk *walk, const ir_swizzle *swizzle, ssa_id pointer, ssa_id value)
{
    const ir_type *type = swizzle->value->type;
    ssa_id old = ssa_load(walk, pointer);
    ssa_id merged = SSA_MAKE(walk, SSA_SHUFFLE, type, old, value);
    uint8_t *components = ssa_at(walk, merged)->components;
    for (uint8_t i = 0; i < type->rows; i++)
        components[i] = i;
    for (uint8_t i = 0; i < swizzle->count; i++)
        components[swizzle->components[i]] = type->rows + i;
    SSA_MAKE(walk, SSA_STORE, NULL, pointer, merged);
}

void
ssa_store_target(struct walk *walk, const ir_rvalue *target, ssa_id pointer, ssa_id value)
{
    const ir_swizzle *swizzle = wide_swizzle(target);
    if (!swizzle)
        SSA_MAKE(walk, SSA_STORE, NULL, pointer, value);
    else if (ir_variable_of(target)->mode <= IR_MODE_PRIVATE)
        store_merged(walk, swizzle, pointer, value);
    else /* the other components may belong to another invocation */
        store_each_component(walk, swizzle, pointer, value);
}
