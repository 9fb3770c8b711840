/* What OpSpecConstantOp can do in a shader (GLSL 4.60, 5.12). */
#include "ir/specialization.h"

static bool
operation_specializes(const ir_expression *expression)
{
    const ir_type *from = expression->operands[0]->type, *to = expression->base.type;
    if (expression->op == IR_OP_CONVERT)
        return ir_is_real(from) == ir_is_real(to) && !ir_is_matrix(to);
    return ir_op_has(expression->op, IR_TRAIT_SPECIALIZES) && !ir_is_real(from);
}

static bool
expression_specializes(const ir_expression *expression)
{
    bool specializes = operation_specializes(expression);
    for (unsigned i = 0; specializes && i < ir_op_arity(expression->op); i++)
        specializes = ir_is_specialization(expression->operands[i]);
    return specializes;
}

static bool
construct_specializes(const ir_construct *construct)
{
    IR_FOR_EACH_AS (ir_rvalue, part, &construct->parts) {
        if (!ir_is_specialization(part))
            return false;
    }
    return ir_can_be_constant(construct->base.type, construct->parts);
}

bool
ir_is_specialization(const ir_rvalue *value)
{
    switch (value->base.kind) {
    case IR_DEREFERENCE_ARRAY:
        return ir_as_constant(ir_as_dereference_array(value)->index) &&
               !ir_is_uncounted(ir_selected_from(value)->type) &&
               ir_is_specialization(ir_selected_from(value));
    case IR_DEREFERENCE_RECORD:
    case IR_SWIZZLE:
        return ir_is_specialization(ir_selected_from(value));
    case IR_CONSTRUCT:
        return construct_specializes(ir_as_construct(value));
    case IR_EXPRESSION:
        return expression_specializes(ir_as_expression(value));
    default:
        return ir_is_constant_leaf(value);
    }
}

bool
ir_is_derived_specialization(const ir_variable *constant)
{
    return constant && !ir_is_constant_leaf(constant->initializer);
}

bool
ir_may_be_longer(const ir_rvalue *array)
{
    if (!ir_is_array(array->type) || !ir_is_derived_specialization(array->type->length_variable))
        return false;
    const ir_variable *variable = ir_variable_of(array);
    return variable && variable->mode != IR_MODE_CONSTANT &&
           variable->mode != IR_MODE_SPECIALIZATION;
}

static ir_rvalue *
default_of_construct(ir_builder *builder, const ir_construct *construct, const struct map *defaults)
{
    ir_list parts = {0};
    IR_FOR_EACH_AS (ir_rvalue, part, &construct->parts)
        ir_append(&parts, ir_default_value(builder, part, defaults));
    return ir_build_construct(builder, construct->base.type, parts);
}

static ir_rvalue *
default_of_expression(ir_builder *builder, const ir_expression *expression,
                      const struct map *defaults)
{
    if (expression->op == IR_OP_NV_MATRIX_LENGTH) /* only the device knows better */
        return ir_build_number(builder, expression->base.type, 1);
    ir_rvalue *operands[IR_MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < ir_op_arity(expression->op); i++)
        operands[i] = ir_default_value(builder, expression->operands[i], defaults);
    return ir_build_typed(builder, expression->op, expression->base.type, operands);
}

static ir_rvalue *
default_of_selection(ir_builder *builder, const ir_rvalue *value, const struct map *defaults)
{
    ir_rvalue *whole = ir_default_value(builder, ir_selected_from(value), defaults);
    const ir_swizzle *swizzle = ir_as_swizzle(value);
    if (swizzle)
        return ir_build_swizzle(builder, whole, swizzle->components, swizzle->count);
    if (ir_as_dereference_record(value))
        return ir_build_part(builder, whole, ir_as_dereference_record(value)->field);
    return ir_build_index(builder, whole, ir_reuse(builder, ir_as_dereference_array(value)->index));
}

ir_rvalue *
ir_default_value(ir_builder *builder, const ir_rvalue *value, const struct map *defaults)
{
    if (ir_constant_of(value))
        return ir_reuse(builder, &ir_constant_of(value)->base);
    switch (value->base.kind) {
    case IR_DEREFERENCE_VARIABLE:
        return ir_reuse(builder, map_get(defaults, ir_variable_of(value), 0).constant);
    case IR_CONSTRUCT:
        return default_of_construct(builder, ir_as_construct(value), defaults);
    case IR_EXPRESSION:
        return default_of_expression(builder, ir_as_expression(value), defaults);
    default:
        return default_of_selection(builder, value, defaults);
    }
}
