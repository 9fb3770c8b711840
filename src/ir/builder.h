/*
 * The folding builder. It works out each rvalue's type and precision, and gives a constant wherever
 * the operands are constants. Its functions take over the nodes that they are given, which must
 * have types that fit.
 */
#pragma once

#include "ir/queries.h"
#include "util/limits.h"

typedef struct ir_builder {
    ir_shader *shader;
    struct arena *arena;
    ir_list *list;      /* where statements go */
    source_place place; /* of the nodes to come */
} ir_builder;

static inline ir_builder
ir_builder_for(ir_shader *shader, ir_list *list, source_place place)
{
    return (ir_builder){shader, shader->arena, list, place};
}

static inline void
ir_stand_on(ir_rvalue *parent, const ir_rvalue *child)
{
    parent->height = MAX(parent->height, child->height + 1);
}

/* Booleans have no precision, and so pass none on. Only 32 bits are relaxed. */
static inline void
ir_take_precision(ir_rvalue *parent, const ir_rvalue *child)
{
    if (parent->type->base == IR_BASE_BOOL)
        return;
    bool is_sized =
        (parent->type->class_bits | child->type->class_bits) & (IR_WIDE | IR_SMALL | IR_MINIFLOATS);
    parent->precision = is_sized ? IR_PRECISION_HIGH : MAX(parent->precision, child->precision);
}

/* ---- Constants */

/* Keeps `values`. */
ir_rvalue *ir_build_constant(ir_builder *builder, const ir_type *type, const ir_scalar *values);
/* A numeric constant with this value in every component. */
ir_rvalue *ir_build_splat(ir_builder *builder, const ir_type *type, ir_scalar value);
ir_rvalue *ir_build_number(ir_builder *builder, const ir_type *type, double value);
ir_rvalue *ir_build_int(ir_builder *builder, int32_t value);
ir_rvalue *ir_build_bool(ir_builder *builder, bool value);
RARE ir_rvalue *ir_build_error(ir_builder *builder);

/* ---- Parts and wholes */

ir_rvalue *ir_build_dereference(ir_builder *builder, ir_variable *variable);
ir_rvalue *ir_build_index(ir_builder *builder, ir_rvalue *array, ir_rvalue *index);
/* An element, field, column or component. A scalar is its own first part. */
ir_rvalue *ir_build_part(ir_builder *builder, ir_rvalue *whole, uint32_t index);
ir_rvalue *ir_build_swizzle(ir_builder *builder, ir_rvalue *value, const uint8_t *components,
                            unsigned count);
/* `count` neighbouring components of a vector. */
ir_rvalue *ir_build_slice(ir_builder *builder, ir_rvalue *vector, unsigned first, unsigned count);
/*
 * For a part of a variable: its position among all such parts, as an int, if every array on the way
 * to it were one dimension of a single array. Takes over the indices.
 */
ir_rvalue *ir_build_flat_index(ir_builder *builder, const ir_rvalue *part);
ir_rvalue *ir_build_construct(ir_builder *builder, const ir_type *type, ir_list parts);
/* A long vector or a cooperative matrix with this in every component. */
ir_rvalue *ir_build_filled(ir_builder *builder, const ir_type *type, ir_rvalue *scalar);

/* Whether such parts make a constant, if each of them is one. */
static inline bool
ir_can_be_constant(const ir_type *type, ir_list parts)
{
    return type->components <= LIMIT_VALUE_COMPONENTS &&
           (parts.first == parts.last || !ir_is_uncounted(type));
}

/* ---- Operations */

/* The constant that the operation gives, or NULL if it cannot be known yet. */
ir_rvalue *ir_fold(ir_builder *builder, ir_op op, const ir_type *type, ir_rvalue *const *operands);
/*
 * Builds a composite operation from simpler ones, or returns NULL if it is not one. The operands
 * must be leaves (see ir_keep), and are only copied.
 */
ir_rvalue *ir_expand(ir_builder *builder, ir_op op, const ir_type *type,
                     ir_rvalue *const *operands);
bool ir_can_expand(ir_op op, ir_rvalue *const *operands);
/* For a caller that knows the type already. */
ir_rvalue *ir_build_typed(ir_builder *builder, ir_op op, const ir_type *type,
                          ir_rvalue *const *operands);
/* Returns NULL, and takes nothing over, if the operation does not take these operands. */
ir_rvalue *ir_build_operation(ir_builder *builder, ir_op op, ir_rvalue *const *operands);
ir_rvalue *ir_build_convert(ir_builder *builder, ir_rvalue *value, ir_base base);

#define IR_BUILD(builder, op, ...) \
    ir_build_operation(builder, IR_OP_##op, (ir_rvalue *const[IR_MAX_OPERANDS]){__VA_ARGS__})

/* Gives a texture node, whose slots are filled, its type, precision and height. */
ir_rvalue *ir_finish_texture(ir_texture *texture);

/* ---- Statements */

static inline void
ir_emit(ir_builder *builder, void *statement)
{
    ir_append(builder->list, statement);
}

ir_variable *ir_emit_temporary(ir_builder *builder, const ir_type *type, ir_precision precision);
void ir_emit_assignment(ir_builder *builder, ir_rvalue *target, ir_rvalue *value);
/* Returns the result, in a temporary, or NULL if there is none. */
ir_rvalue *ir_emit_intrinsic(ir_builder *builder, const ir_intrinsic_info *info,
                             const ir_type *type, ir_list operands);
/* An `if` with one arm. */
ir_if *ir_emit_if(ir_builder *builder, ir_rvalue *condition, ir_list body);

/* The vector with `extent - y` for its y; or with `-y`, if `extent` is NULL. */
ir_rvalue *ir_build_mirrored(ir_builder *builder, ir_rvalue *vector, ir_rvalue *extent);

/* ---- Using a value more than once */

/* Works the value out now, into a temporary, and returns that. */
ir_rvalue *ir_spill(ir_builder *builder, ir_rvalue *value);
/* Returns a leaf with that value: a constant or a variable as it is, and anything else spilled. */
ir_rvalue *ir_keep(ir_builder *builder, ir_rvalue *value);
/* A copy of a leaf. */
ir_rvalue *ir_reuse(ir_builder *builder, const ir_rvalue *leaf);
