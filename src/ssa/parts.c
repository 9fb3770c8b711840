/* Taking values apart, and putting them together. */
#include "ssa/walk.h"

/* Of a construct that is no short vector. 0 for a component beyond those that it lists. */
static ssa_id
constructed_part(struct walk *walk, ssa_id whole, uint32_t index)
{
    uint32_t count = ssa_at(walk, whole)->operand_count;
    if (count == 1 || count == ir_part_count(ssa_type(walk, whole)))
        return ssa_operand(walk, whole, count == 1 ? 0 : index);
    fuel_spend(&walk->fuel, count);
    for (uint32_t i = 0; i < count && ssa_follows_variables(walk); i++) {
        ssa_id part = ssa_operand(walk, whole, i);
        if (index < ssa_type(walk, part)->rows)
            return ssa_extract(walk, part, index);
        index -= ssa_type(walk, part)->rows;
    }
    return 0;
}

/* The part, if the optimiser has a better way to it than an instruction that extracts it; or 0. */
static ssa_id
known_part(struct walk *walk, ssa_id whole, uint32_t index)
{
    const ssa_value *value = ssa_at(walk, whole);
    const ir_type *type = ir_part_type(value->type, index);
    switch (value->kind) {
    case SSA_CONSTANT:
        return ssa_constant(walk, type,
                            value->constant + (ir_is_uncounted(value->type)
                                                   ? 0
                                                   : ir_part_offset(value->type, index)));
    case SSA_UNDEFINED:
        return ssa_undefined(walk, type);
    case SSA_CONSTRUCT:
        return ir_is_vector(value->type) ? 0 : constructed_part(walk, whole, index);
    case SSA_INSERT:
        return value->index == index ? ssa_operand(walk, whole, 0) : 0;
    case SSA_LOAD:
        return ssa_load_part(walk, whole, index);
    default:
        return 0;
    }
}

/* The same value as far as this component goes, from before others were inserted. */
static ssa_id
before_other_inserts(const struct walk *walk, ssa_id whole, uint32_t index)
{
    enum { MOST_STEPS = 32 };
    for (unsigned step = 0; step < MOST_STEPS && ssa_is(walk, whole, SSA_INSERT) &&
                            ssa_at(walk, whole)->index != index;
         step++)
        whole = ssa_operand(walk, whole, 1);
    return whole;
}

ssa_id
ssa_extract(struct walk *walk, ssa_id whole, uint32_t index)
{
    if (walk->optimizes && ir_is_vector(ssa_type(walk, whole))) {
        struct lane lane = ssa_trace(walk, (struct lane){whole, (uint8_t)index});
        whole = lane.value;
        index = lane.index;
    } else if (ir_is_long(ssa_type(walk, whole))) {
        whole = before_other_inserts(walk, whole, index);
    }
    const ir_type *type = ssa_type(walk, whole);
    if (ir_is_scalar(type))
        return whole;
    ssa_id part = walk->optimizes ? known_part(walk, whole, index) : 0;
    if (part)
        return part;
    part = SSA_MAKE(walk, SSA_EXTRACT, ir_part_type(type, index), whole);
    ssa_at(walk, part)->index = index;
    return ssa_share(walk, part);
}

ssa_id
ssa_insert(struct walk *walk, ssa_id whole, uint32_t index, ssa_id scalar)
{
    ssa_id id = SSA_MAKE(walk, SSA_INSERT, ssa_type(walk, whole), scalar, whole);
    ssa_at(walk, id)->index = index;
    return ssa_share(walk, id);
}

ssa_id
ssa_component(struct walk *walk, ssa_id vector, ssa_id index)
{
    const ir_type *type = ssa_type(walk, vector);
    const ir_scalar *known = ssa_known(walk, index);
    if (known && ssa_has_component(type, known->u))
        return ssa_extract(walk, vector, (uint32_t)known->u);
    if (ir_is_cooperative(type))
        return 0;
    return ssa_share(walk, SSA_MAKE(walk, SSA_COMPONENT, ir_part_type(type, 0), vector, index));
}

static ssa_id
vector_of(struct walk *walk, const ir_type *type, const ssa_id *parts)
{
    struct lane lanes[4];
    for (unsigned count = 0; count < type->rows; parts++) {
        for (uint8_t i = 0; i < ssa_type(walk, *parts)->rows; i++)
            lanes[count++] = (struct lane){*parts, i};
    }
    return ssa_gather(walk, type, lanes);
}

/* The value that these are all the parts of, in order; or 0. */
static ssa_id
whole_of(const struct walk *walk, const ir_type *type, const ssa_id *parts)
{
    ssa_id whole = ssa_is(walk, parts[0], SSA_EXTRACT) ? ssa_operand(walk, parts[0], 0) : 0;
    for (uint32_t i = 0; whole && i < ir_part_count(type); i++) {
        if (!ssa_is(walk, parts[i], SSA_EXTRACT) || ssa_operand(walk, parts[i], 0) != whole ||
            ssa_at(walk, parts[i])->index != i)
            return 0;
    }
    return ssa_type(walk, whole) == type ? whole : 0;
}

/* The constant of these parts, or 0. A large one would be a large copy each time. */
static ssa_id
constant_of(struct walk *walk, const ir_type *type, const ssa_id *parts)
{
    enum { LARGEST_FOLDED = 256 };
    if (type->components > LARGEST_FOLDED)
        return 0;
    for (uint32_t i = 0; i < ir_part_count(type); i++) {
        if (!ssa_is(walk, parts[i], SSA_CONSTANT))
            return 0;
    }
    ir_scalar *values = arena_alloc(walk->arena, type->components * sizeof *values), *at = values;
    for (uint32_t i = 0; i < ir_part_count(type); at += ssa_type(walk, parts[i++])->components)
        memcpy(at, ssa_at(walk, parts[i])->constant,
               ssa_type(walk, parts[i])->components * sizeof *at);
    return ssa_constant(walk, type, values);
}

static ssa_id
known_whole(struct walk *walk, const ir_type *type, const ssa_id *parts, uint32_t count)
{
    if (ir_is_vector(type))
        return vector_of(walk, type, parts);
    if (count != ir_part_count(type))
        return count == 1 && ssa_is(walk, *parts, SSA_CONSTANT)
                   ? ssa_number(walk, type, *ssa_at(walk, *parts)->constant)
                   : 0;
    ssa_id whole = ir_is_uncounted(type) ? 0 : whole_of(walk, type, parts);
    return whole ? whole : constant_of(walk, type, parts);
}

ssa_id
ssa_construct(struct walk *walk, const ir_type *type, uint32_t base)
{
    ssa_id known = walk->optimizes ? known_whole(walk, type, walk->pending.items + base,
                                                 walk->pending.count - base)
                                   : 0;
    if (!known)
        return ssa_share(walk, ssa_make_pending(walk, SSA_CONSTRUCT, type, base));
    walk->pending.count = base;
    return known;
}

ssa_id
ssa_splat(struct walk *walk, ssa_id scalar, const ir_type *type)
{
    if (ssa_is(walk, scalar, SSA_CONSTANT))
        return ssa_number(walk, type, ssa_at(walk, scalar)->constant[0]);
    uint32_t base = walk->pending.count;
    for (unsigned i = 0; i < (ir_is_long(type) ? 1U : type->rows); i++)
        ssa_push(walk, scalar);
    return ssa_construct(walk, type, base);
}

/* The components count through both vectors. */
static ssa_id
shuffle(struct walk *walk, const ir_type *type, const ssa_id sources[2], const uint8_t *components)
{
    struct lane lanes[4];
    uint8_t in_first = ssa_type(walk, sources[0])->rows;
    for (unsigned i = 0; i < type->rows; i++)
        lanes[i] = components[i] < in_first ? (struct lane){sources[0], components[i]}
                                            : (struct lane){sources[1], components[i] - in_first};
    ssa_id id = ssa_gather(walk, type, lanes);
    if (id)
        return id;
    if (ir_is_scalar(ssa_type(walk, sources[1]))) {
        id = SSA_MAKE(walk, SSA_INSERT, type, sources[1], sources[0]);
        while (components[ssa_at(walk, id)->index] != in_first)
            ssa_at(walk, id)->index++;
    } else {
        id = ssa_make(walk, SSA_SHUFFLE, type, sources, 2);
        memcpy(ssa_at(walk, id)->components, components, type->rows);
    }
    return ssa_share(walk, id);
}

ssa_id
ssa_swizzle(struct walk *walk, ssa_id value, const uint8_t *components, unsigned count)
{
    const ir_type *from = ssa_type(walk, value), *to = ir_vector_type(from->base, count);
    if (count == 1)
        return ssa_extract(walk, value, components[0]);
    if (ir_is_scalar(from))
        return ssa_splat(walk, value, to);
    return shuffle(walk, to, (const ssa_id[]){value, value}, components);
}

ssa_id
ssa_overwrite(struct walk *walk, ssa_id vector, const uint8_t *components, ssa_id value)
{
    const ir_type *type = ssa_type(walk, vector);
    uint8_t merged[] = {0, 1, 2, 3};
    for (uint8_t i = 0; i < ssa_type(walk, value)->rows; i++)
        merged[components[i]] = type->rows + i;
    return shuffle(walk, type, (const ssa_id[]){vector, value}, merged);
}
