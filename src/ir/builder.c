/*
 * The builder's constants, selections, constructors and statements. A selection from a constant is
 * a constant, and swizzles of swizzles merge. Operations are built in expand.c.
 */
#include "ir/builder.h"

#include "ir/texture.h"

ir_rvalue *
ir_build_constant(ir_builder *builder, const ir_type *type, const ir_scalar *values)
{
    ir_constant *constant = ir_constant_new(builder->arena, builder->place);
    constant->base.type = type;
    constant->values = values;
    return &constant->base;
}

ir_rvalue *
ir_build_splat(ir_builder *builder, const ir_type *type, ir_scalar value)
{
    ir_scalar *values = arena_alloc(builder->arena, type->components * sizeof *values);
    for (uint32_t i = 0; i < type->components; i++)
        values[i] = value;
    return ir_build_constant(builder, type, values);
}

ir_rvalue *
ir_build_number(ir_builder *builder, const ir_type *type, double value)
{
    return ir_build_splat(builder, type,
                          ir_scalar_convert((ir_scalar){.f = value}, IR_BASE_DOUBLE, type->base));
}

ir_rvalue *
ir_build_int(ir_builder *builder, int32_t value)
{
    return ir_build_splat(builder, ir_scalar_type(IR_BASE_INT), (ir_scalar){.i = value});
}

ir_rvalue *
ir_build_bool(ir_builder *builder, bool value)
{
    return ir_build_splat(builder, ir_scalar_type(IR_BASE_BOOL), (ir_scalar){.u = value});
}

ir_rvalue *
ir_build_error(ir_builder *builder)
{
    return ir_build_splat(builder, &ir_error_type, (ir_scalar){0});
}

ir_rvalue *
ir_build_dereference(ir_builder *builder, ir_variable *variable)
{
    ir_dereference_variable *name = ir_dereference_variable_new(builder->arena, builder->place);
    name->base.type = variable->type;
    name->base.precision = variable->qualifiers.precision;
    name->variable = variable;
    return &name->base;
}

static ir_rvalue *
constant_part(ir_builder *builder, const ir_rvalue *whole, uint32_t index)
{
    return ir_build_constant(builder, ir_part_type(whole->type, index),
                             ir_constant_of(whole)->values + ir_part_offset(whole->type, index));
}

static ir_rvalue *
build_field(ir_builder *builder, ir_rvalue *record, uint32_t index)
{
    const ir_field *field = &record->type->fields[index];
    ir_rvalue *result;
    if (ir_constant_of(record)) {
        result = constant_part(builder, record, index);
    } else {
        ir_dereference_record *member = ir_dereference_record_new(builder->arena, builder->place);
        member->base.type = field->type;
        member->record = record;
        member->field = index;
        ir_stand_on(result = &member->base, record);
    }
    result->precision = field->qualifiers.precision;
    return result;
}

/* v.zx[i] is v[ivec2(2, 0)[i]], which keeps a swizzle at the end of whatever can be assigned to. */
static ir_rvalue *
index_through_swizzle(ir_builder *builder, const ir_swizzle *swizzle, ir_rvalue *index)
{
    if (ir_is_scalar(swizzle->value->type))
        return swizzle->value;
    ir_scalar *components = ARENA_ARRAY(builder->arena, ir_scalar, swizzle->count);
    for (unsigned i = 0; i < swizzle->count; i++)
        components[i].i = swizzle->components[i];
    ir_rvalue *table =
        ir_build_constant(builder, ir_vector_type(IR_BASE_INT, swizzle->count), components);
    return ir_build_index(builder, swizzle->value, ir_build_index(builder, table, index));
}

ir_rvalue *
ir_build_index(ir_builder *builder, ir_rvalue *array, ir_rvalue *index)
{
    const ir_constant *known = ir_as_constant(index);
    bool is_within = known && known->values[0].u < ir_part_count(array->type);
    if (is_within && ir_is_vector(array->type))
        return ir_build_slice(builder, array, (unsigned)known->values[0].u, 1);
    if (ir_as_swizzle(array))
        return index_through_swizzle(builder, ir_as_swizzle(array), index);

    ir_rvalue *result;
    if (ir_is_uncounted(array->type) && ir_constant_of(array)) {
        result = constant_part(builder, array, 0);
    } else if (is_within && ir_constant_of(array)) {
        result = constant_part(builder, array, (uint32_t)known->values[0].u);
    } else {
        ir_dereference_array *element = ir_dereference_array_new(builder->arena, builder->place);
        element->base.type = ir_part_type(array->type, 0);
        element->array = array;
        element->index = index;
        ir_stand_on(result = &element->base, array);
        ir_stand_on(result, index);
    }
    result->precision = array->precision;
    return result;
}

ir_rvalue *
ir_build_part(ir_builder *builder, ir_rvalue *whole, uint32_t index)
{
    if (ir_is_struct(whole->type))
        return build_field(builder, whole, index);
    if (whole->type->class_bits & (IR_SCALARS | IR_SHORT_VECTORS))
        return ir_build_slice(builder, whole, index, 1);
    return ir_build_index(builder, whole, ir_build_int(builder, (int32_t)index));
}

static bool
is_identity(const ir_type *type, const uint8_t *components, unsigned count)
{
    bool same = count == type->rows;
    for (unsigned i = 0; same && i < count; i++)
        same = components[i] == i;
    return same;
}

static ir_rvalue *
swizzle_constant(ir_builder *builder, const ir_constant *constant, const uint8_t *components,
                 unsigned count)
{
    ir_scalar *values = arena_alloc(builder->arena, count * sizeof *values);
    for (unsigned i = 0; i < count; i++)
        values[i] = constant->values[components[i]];
    ir_rvalue *result =
        ir_build_constant(builder, ir_vector_type(constant->base.type->base, count), values);
    result->precision = constant->base.precision;
    return result;
}

ir_rvalue *
ir_build_swizzle(ir_builder *builder, ir_rvalue *value, const uint8_t *components, unsigned count)
{
    uint8_t composed[4] = {0};
    const ir_swizzle *inner = ir_as_swizzle(value);
    for (unsigned i = 0; i < count; i++)
        composed[i] = inner ? inner->components[components[i]] : components[i];
    if (inner)
        value = inner->value;
    if (is_identity(value->type, composed, count))
        return value;
    if (ir_as_constant(value))
        return swizzle_constant(builder, ir_as_constant(value), composed, count);

    ir_swizzle *swizzle = ir_swizzle_new(builder->arena, builder->place);
    swizzle->base.type = ir_vector_type(value->type->base, count);
    swizzle->base.precision = value->precision;
    swizzle->value = value;
    swizzle->count = (uint8_t)count;
    memcpy(swizzle->components, composed, sizeof composed);
    ir_stand_on(&swizzle->base, value);
    return &swizzle->base;
}

ir_rvalue *
ir_build_slice(ir_builder *builder, ir_rvalue *vector, unsigned first, unsigned count)
{
    static const uint8_t in_order[] = {0, 1, 2, 3};
    return ir_build_swizzle(builder, vector, in_order + first, count);
}

static ir_rvalue *
concatenate_constants(ir_builder *builder, const ir_type *type, ir_list parts)
{
    if (ir_is_long(type) && parts.first == parts.last)
        return ir_build_splat(builder, type, ir_constant_of(ir_as_rvalue(parts.first))->values[0]);
    ir_scalar *values = arena_alloc(builder->arena, type->components * sizeof *values),
              *at = values;
    IR_FOR_EACH_AS (ir_rvalue, part, &parts) {
        memcpy(at, ir_constant_of(part)->values, part->type->components * sizeof *values);
        at += part->type->components;
    }
    return ir_build_constant(builder, type, values);
}

ir_rvalue *
ir_build_construct(ir_builder *builder, const ir_type *type, ir_list parts)
{
    bool is_constant = ir_can_be_constant(type, parts);
    IR_FOR_EACH_AS (ir_rvalue, part, &parts) {
        if (part->type == type)
            return part;
        is_constant = is_constant && ir_constant_of(part);
    }
    ir_rvalue *result;
    if (is_constant) {
        result = concatenate_constants(builder, type, parts);
    } else {
        ir_construct *construct = ir_construct_new(builder->arena, builder->place);
        construct->base.type = type;
        construct->parts = parts;
        result = &construct->base;
    }
    IR_FOR_EACH_AS (ir_rvalue, part, &parts) {
        if (!is_constant)
            ir_stand_on(result, part);
        if (!(type->contains & IR_ANY(STRUCT)))
            ir_take_precision(result, part);
    }
    return result;
}

ir_rvalue *
ir_build_filled(ir_builder *builder, const ir_type *type, ir_rvalue *scalar)
{
    ir_list parts = {0};
    ir_append(&parts, scalar);
    return ir_build_construct(builder, type, parts);
}

ir_rvalue *
ir_finish_texture(ir_texture *texture)
{
    ir_rvalue *result = &texture->base;
    result->type = ir_texture_result_type(texture->op, texture->sampler->type);
    result->precision =
        texture->op >= IR_TEXTURE_SIZE ? IR_PRECISION_HIGH : texture->sampler->precision;
    for (const ir_slot *slot = ir_kind_infos[IR_TEXTURE].slots; slot->shape; slot++) {
        if (*ir_slot_rvalue(texture, slot))
            ir_stand_on(result, *ir_slot_rvalue(texture, slot));
    }
    return result;
}

ir_variable *
ir_emit_temporary(ir_builder *builder, const ir_type *type, ir_precision precision)
{
    ir_variable *temporary =
        ir_variable_create(builder->shader, builder->place, "", type, IR_MODE_TEMPORARY);
    temporary->qualifiers.precision = precision;
    ir_emit(builder, temporary);
    return temporary;
}

void
ir_emit_assignment(ir_builder *builder, ir_rvalue *target, ir_rvalue *value)
{
    ir_assignment *assignment = ir_assignment_new(builder->arena, builder->place);
    assignment->target = target;
    assignment->value = value;
    ir_emit(builder, assignment);
}

ir_rvalue *
ir_emit_intrinsic(ir_builder *builder, const ir_intrinsic_info *info, const ir_type *type,
                  ir_list operands)
{
    ir_intrinsic *intrinsic = ir_intrinsic_new(builder->arena, builder->place);
    intrinsic->info = info;
    intrinsic->operands = operands;
    if (type != &ir_void_type) {
        ir_variable *temporary = ir_emit_temporary(builder, type, IR_PRECISION_NONE);
        intrinsic->result = ir_build_dereference(builder, temporary);
        IR_FOR_EACH_AS (ir_rvalue, operand, &operands)
            ir_take_precision(intrinsic->result, operand);
        if (info->traits & GIVES_HIGHP)
            intrinsic->result->precision = IR_PRECISION_HIGH;
        temporary->qualifiers.precision = intrinsic->result->precision;
    }
    ir_emit(builder, intrinsic);
    return intrinsic->result ? ir_reuse(builder, intrinsic->result) : NULL;
}

ir_if *
ir_emit_if(ir_builder *builder, ir_rvalue *condition, ir_list body)
{
    ir_arm *arm = ir_arm_new(builder->arena, builder->place);
    arm->condition = condition;
    arm->body = body;
    ir_if *branch = ir_if_new(builder->arena, builder->place);
    ir_append(&branch->arms, arm);
    ir_emit(builder, branch);
    return branch;
}

ir_rvalue *
ir_spill(ir_builder *builder, ir_rvalue *value)
{
    ir_variable *temporary = ir_emit_temporary(builder, value->type, value->precision);
    ir_emit_assignment(builder, ir_build_dereference(builder, temporary), value);
    return ir_build_dereference(builder, temporary);
}

ir_rvalue *
ir_keep(ir_builder *builder, ir_rvalue *value)
{
    return ir_as_constant(value) || ir_as_dereference_variable(value) ? value
                                                                      : ir_spill(builder, value);
}

ir_rvalue *
ir_reuse(ir_builder *builder, const ir_rvalue *leaf)
{
    ir_rvalue *copy = arena_copy(builder->arena, leaf, ir_kind_infos[leaf->base.kind].size);
    copy->base.next = NULL;
    return copy;
}
