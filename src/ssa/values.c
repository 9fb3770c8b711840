/* Making values, and taking them back. */
#include "ssa/walk.h"

/* A step may still read a value where it was, so the old buffer stays until the walk ends. */
NOINLINE static void
make_room_for_values(struct walk *walk)
{
    VECTOR_PUSH(walk->arena, &walk->outgrown, walk->module->values.items);
    VECTOR_RESERVE(walk->arena, &walk->module->values, 1);
}

WORTH_INLINING ssa_id
ssa_make(struct walk *walk, ssa_kind kind, const ir_type *type, const ssa_id *operands,
         uint32_t count)
{
    ssa_module *module = walk->module;
    if (!VECTOR_HAS_ROOM(&module->values, 1))
        make_room_for_values(walk);
    VECTOR_RESERVE(walk->arena, &module->operands, count);
    ssa_id id = module->values.count++;
    uint32_t first = module->operands.count;
    module->operands.count += count;
    module->values.items[id] = (ssa_value){.kind = kind,
                                           .is_relaxed = walk->is_relaxed & (kind >= SSA_LOAD),
                                           .is_precise = walk->is_precise & (kind == SSA_OPERATION),
                                           .place = walk->place,
                                           .first_operand = first,
                                           .operand_count = count,
                                           .region = kind >= SSA_PHI ? walk->region : 0,
                                           .type = type};
    ssa_id *own = module->operands.items + first;
    for (uint32_t i = 0; i < count; i++)
        own[i] = operands[i];
    return id;
}

ssa_id
ssa_make_pending(struct walk *walk, ssa_kind kind, const ir_type *type, uint32_t base)
{
    uint32_t count = walk->pending.count - base;
    walk->pending.count = base;
    return ssa_make(walk, kind, type, walk->pending.items + base, count);
}

ssa_id
ssa_mark(struct walk *walk, ssa_kind kind, ssa_id operand)
{
    return walk->flow_epoch = ssa_make(walk, kind, NULL, &operand, operand != 0);
}

void
ssa_tie(struct walk *walk, ssa_id owner, ssa_id id)
{
    ssa_at(walk, id)->tied = ssa_at(walk, owner)->tied;
    ssa_at(walk, owner)->tied = id;
}

/* A chain that leads through one of them has to stay whole. */
void
ssa_drop(struct walk *walk, ssa_id first, ssa_id end)
{
    for (ssa_value *value = ssa_at(walk, first); value < ssa_at(walk, end); value++) {
        if (value->kind >= SSA_PHI)
            *value = (ssa_value){.kind = SSA_NONE, .tied = value->tied};
    }
}

ssa_id
ssa_constant(struct walk *walk, const ir_type *type, const ir_scalar *values)
{
    /* An aggregate or a long vector may be huge, and is encoded once however often it is used. */
    union map_value *known = type->class_bits & (IR_AGGREGATES | IR_ANY_LONG)
                                 ? map_at(&walk->aggregates, values, (uintptr_t)type)
                                 : NULL;
    if (known && known->number)
        return (ssa_id)known->number;
    ssa_id id = ssa_make(walk, SSA_CONSTANT, type, NULL, 0);
    ssa_at(walk, id)->constant = values;
    if (!known)
        return ssa_share(walk, id);
    known->number = id;
    return id;
}

ssa_id
ssa_number(struct walk *walk, const ir_type *type, ir_scalar value)
{
    ir_scalar *values = arena_alloc(walk->arena, type->components * sizeof *values);
    for (uint32_t i = 0; i < type->components; i++)
        values[i] = value;
    return ssa_constant(walk, type, values);
}

ssa_id
ssa_index(struct walk *walk, uint32_t index)
{
    return ssa_number(walk, ir_scalar_type(IR_BASE_INT), (ir_scalar){.i = index});
}

ssa_id
ssa_undefined(struct walk *walk, const ir_type *type)
{
    return ssa_share(walk, ssa_make(walk, SSA_UNDEFINED, type, NULL, 0));
}

const ir_scalar *
ssa_known(const struct walk *walk, ssa_id id)
{
    return walk->optimizes && ssa_is(walk, id, SSA_CONSTANT) ? ssa_at(walk, id)->constant : NULL;
}
