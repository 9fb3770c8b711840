/* Making values. */
#include "ssa/walk.h"

ssa_id
ssa_make(struct walk *walk, ssa_kind kind, const ir_type *type, const ssa_id *operands,
         uint32_t count)
{
    ssa_module *module = walk->module;
    VECTOR_PUSH(walk->arena, &module->values,
                (ssa_value){.kind = kind,
                            .place = walk->place,
                            .first_operand = module->operands.count,
                            .operand_count = count,
                            .type = type});
    VECTOR_RESERVE(walk->arena, &module->operands, count);
    for (uint32_t i = 0; i < count; i++)
        module->operands.items[module->operands.count++] = operands[i];
    return module->values.count - 1;
}

ssa_id
ssa_make_pending(struct walk *walk, ssa_kind kind, const ir_type *type, uint32_t base)
{
    uint32_t count = walk->pending.count - base;
    walk->pending.count = base;
    return ssa_make(walk, kind, type, walk->pending.items + base, count);
}

ssa_id
ssa_constant(struct walk *walk, const ir_type *type, const ir_scalar *values)
{
    /* An aggregate may be huge, and is encoded once however often it is used. */
    union map_value *known =
        ir_is_aggregate(type) ? map_at(&walk->aggregates, values, (uintptr_t)type) : NULL;
    if (known && known->number)
        return (ssa_id)known->number;
    ssa_id id = ssa_make(walk, SSA_CONSTANT, type, NULL, 0);
    ssa_at(walk, id)->constant = values;
    if (known)
        known->number = id;
    return id;
}

ssa_id
ssa_index(struct walk *walk, uint32_t index)
{
    return ssa_constant(walk, ir_scalar_type(IR_TYPE_INT),
                        arena_copy(walk->arena, &(ir_scalar){.i = index}, sizeof(ir_scalar)));
}

ssa_id
ssa_extract(struct walk *walk, ssa_id whole, uint32_t index)
{
    const ir_type *type = ssa_at(walk, whole)->type;
    if (ir_is_scalar(type))
        return whole;
    ssa_id part = SSA_MAKE(walk, SSA_EXTRACT, ir_part_type(type, index), whole);
    ssa_at(walk, part)->index = index;
    return part;
}

static ssa_id
splat(struct walk *walk, ssa_id scalar, const ir_type *type)
{
    const ssa_value *value = ssa_at(walk, scalar);
    if (value->kind != SSA_CONSTANT)
        return ssa_make(walk, SSA_CONSTRUCT, type, (const ssa_id[]){scalar, scalar, scalar, scalar},
                        type->rows);
    ir_scalar x = value->constant[0];
    return ssa_constant(
        walk, type,
        arena_copy(walk->arena, (const ir_scalar[]){x, x, x, x}, type->rows * sizeof x));
}

ssa_id
ssa_swizzle(struct walk *walk, ssa_id value, const uint8_t *components, unsigned count)
{
    const ir_type *from = ssa_at(walk, value)->type, *to = ir_vector_type(from->base, count);
    if (count == 1)
        return ssa_extract(walk, value, components[0]);
    if (ir_is_scalar(from))
        return splat(walk, value, to);
    ssa_id shuffled = SSA_MAKE(walk, SSA_SHUFFLE, to, value, value);
    memcpy(ssa_at(walk, shuffled)->components, components, count);
    return shuffled;
}
