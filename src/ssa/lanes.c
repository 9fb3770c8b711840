/*
 * Vectors that only move components about. Each is made straight from the values that first had
 * those components, so that the steps between are left without a use.
 */
#include "ssa/walk.h"

static struct lane
lane_of_construct(const struct walk *walk, struct lane lane)
{
    for (uint32_t i = 0;; i++) {
        ssa_id part = ssa_operand(walk, lane.value, i);
        if (lane.index < ssa_type(walk, part)->rows)
            return (struct lane){part, lane.index};
        lane.index -= ssa_type(walk, part)->rows;
    }
}

static struct lane
lane_of_shuffle(const struct walk *walk, struct lane lane)
{
    uint8_t index = ssa_at(walk, lane.value)->components[lane.index];
    uint8_t in_first = ssa_type(walk, ssa_operand(walk, lane.value, 0))->rows;
    return (struct lane){ssa_operand(walk, lane.value, index >= in_first),
                         index >= in_first ? index - in_first : index};
}

/* It stops at a scalar, even at one that was extracted from a vector. */
struct lane
ssa_trace(const struct walk *walk, struct lane lane)
{
    enum { MOST_STEPS = 8 };
    for (unsigned step = 0; step < MOST_STEPS; step++) {
        const ssa_value *value = ssa_at(walk, lane.value);
        if (value->kind == SSA_CONSTRUCT)
            lane = lane_of_construct(walk, lane);
        else if (value->kind == SSA_SHUFFLE)
            lane = lane_of_shuffle(walk, lane);
        else if (value->kind == SSA_INSERT && value->index == lane.index)
            lane = (struct lane){ssa_operand(walk, lane.value, 0), 0};
        else if (value->kind == SSA_INSERT)
            lane.value = ssa_operand(walk, lane.value, 1);
        else
            break;
    }
    return lane;
}

/* Where each component of a vector comes from. */
struct origins {
    const ir_type *type;
    struct lane traced[4];
    struct lane in_vector[4];     /* the same as a component of a vector, or else all zeroes */
    uint8_t constants, undefined; /* a bit for each */
};

static struct origins
origins_of(const struct walk *walk, const ir_type *type, const struct lane *lanes)
{
    struct origins origins = {.type = type};
    for (unsigned i = 0; i < type->rows; i++) {
        struct lane lane = origins.traced[i] = ssa_trace(walk, lanes[i]);
        const ssa_value *value = ssa_at(walk, lane.value);
        if (value->kind == SSA_CONSTANT)
            origins.constants |= BIT(i);
        else if (value->kind == SSA_UNDEFINED)
            origins.undefined |= BIT(i);
        else if (ir_is_vector(value->type))
            origins.in_vector[i] = lane;
        else if (value->kind == SSA_EXTRACT &&
                 ir_is_vector(ssa_type(walk, ssa_operand(walk, lane.value, 0))))
            origins.in_vector[i] =
                (struct lane){ssa_operand(walk, lane.value, 0), (uint8_t)value->index};
    }
    return origins;
}

/* With zeroes for the components that are no constants. */
static ssa_id
constant_part_of(struct walk *walk, const struct origins *origins)
{
    ir_scalar *values = ARENA_ARRAY(walk->arena, ir_scalar, origins->type->rows);
    for (unsigned i = 0; i < origins->type->rows; i++) {
        if (origins->constants & BIT(i))
            values[i] = ssa_at(walk, origins->traced[i].value)->constant[origins->traced[i].index];
    }
    return ssa_constant(walk, origins->type, values);
}

/* The vector that has all the components in their places, but for those in `except`; or 0. */
static ssa_id
same_vector(const struct walk *walk, const struct origins *origins, unsigned except)
{
    ssa_id vector = 0;
    for (unsigned i = 0; i < origins->type->rows; i++) {
        struct lane lane = origins->in_vector[i];
        if ((except | origins->undefined) & BIT(i))
            continue;
        if (!lane.value || lane.index != i || (vector && lane.value != vector))
            return 0;
        vector = lane.value;
    }
    return vector && ssa_type(walk, vector) == origins->type ? vector : 0;
}

/* The constants count as one vector. */
static ssa_id
as_shuffle(struct walk *walk, const struct origins *origins)
{
    ssa_id sources[2] = {0};
    unsigned free = origins->constants | origins->undefined;
    for (unsigned i = 0; i < origins->type->rows; i++) {
        ssa_id vector = origins->in_vector[i].value;
        unsigned which = sources[0] && sources[0] != vector;
        if (free & BIT(i))
            continue;
        if (!vector || (which && (origins->constants || (sources[1] && sources[1] != vector))))
            return 0;
        sources[which] = vector;
    }
    if (!sources[1])
        sources[1] = origins->constants ? constant_part_of(walk, origins) : sources[0];
    uint8_t in_first = ssa_type(walk, sources[0])->rows;
    ssa_id id = ssa_make(walk, SSA_SHUFFLE, origins->type, sources, 2);
    for (uint8_t i = 0; i < origins->type->rows; i++) {
        struct lane lane =
            origins->constants & BIT(i) ? (struct lane){sources[1], i} : origins->in_vector[i];
        if (lane.value)
            ssa_at(walk, id)->components[i] =
                lane.index + (lane.value == sources[0] ? 0 : in_first);
    }
    return ssa_share(walk, id);
}

/* Whether the components from `first` on begin with all those of one vector, in order. */
static bool
starts_whole_vector(const struct walk *walk, const struct origins *origins, unsigned first)
{
    ssa_id vector = origins->in_vector[first].value;
    bool is_whole = vector && first + ssa_type(walk, vector)->rows <= origins->type->rows;
    for (unsigned i = 0; is_whole && i < ssa_type(walk, vector)->rows; i++)
        is_whole = origins->in_vector[first + i].value == vector &&
                   origins->in_vector[first + i].index == i;
    return is_whole;
}

/* The component as a scalar, if that takes no instruction; or else 0. */
static ssa_id
scalar_of(struct walk *walk, const struct origins *origins, unsigned index)
{
    struct lane lane = origins->traced[index];
    bool is_free = (origins->constants | origins->undefined) & BIT(index);
    return is_free || ir_is_scalar(ssa_type(walk, lane.value))
               ? ssa_extract(walk, lane.value, lane.index)
               : 0;
}

static ssa_id
as_construct(struct walk *walk, const struct origins *origins)
{
    ssa_id parts[4];
    uint32_t count = 0;
    for (unsigned i = 0; i < origins->type->rows; i += ssa_type(walk, parts[count++])->rows) {
        parts[count] = starts_whole_vector(walk, origins, i) ? origins->in_vector[i].value
                                                             : scalar_of(walk, origins, i);
        if (!parts[count])
            return 0;
    }
    return ssa_share(walk, ssa_make(walk, SSA_CONSTRUCT, origins->type, parts, count));
}

static ssa_id
as_insert(struct walk *walk, const struct origins *origins)
{
    for (unsigned i = 0; i < origins->type->rows; i++) {
        ssa_id vector = same_vector(walk, origins, BIT(i));
        ssa_id scalar = vector ? scalar_of(walk, origins, i) : 0;
        if (scalar) {
            ssa_id id = SSA_MAKE(walk, SSA_INSERT, origins->type, scalar, vector);
            ssa_at(walk, id)->index = i;
            return ssa_share(walk, id);
        }
    }
    return 0;
}

ssa_id
ssa_gather(struct walk *walk, const ir_type *type, const struct lane *lanes)
{
    if (!walk->optimizes)
        return 0;
    struct origins origins = origins_of(walk, type, lanes);
    if ((origins.constants | origins.undefined) == BIT(type->rows) - 1)
        return origins.constants ? constant_part_of(walk, &origins) : ssa_undefined(walk, type);
    ssa_id id = same_vector(walk, &origins, 0);
    if (!id)
        id = as_shuffle(walk, &origins);
    if (!id)
        id = as_insert(walk, &origins);
    return id ? id : as_construct(walk, &origins);
}
