/* Constructors and operators of cooperative types (GL_KHR_cooperative_matrix, 5.4.X and 5.9). */
#include "ir/cooperative.h"
#include "glsl/check/expressions.h"
#include "glsl/check/parametric.h"
#include "ir/minifloats.h"

RARE_FILE

/* As in glslc, any number converts as it would in a constructor of the component. */
static ir_rvalue *
fill(struct checker *checker, const ir_type *type, ir_rvalue *scalar, source_place place)
{
    const ir_type *component = ir_component_type(type);
    ir_builder *builder = builder_at(checker, place);
    if (ir_is_scalar(scalar->type) && ir_is_scalar(component) &&
        ir_base_converts(scalar->type->base, component->base))
        scalar = ir_build_convert(builder, scalar, component->base);
    if (scalar->type != component)
        return FAIL(checker, INVALID_CONSTRUCTOR, place, "%s cannot be made from %s",
                    A_TYPE(checker, type), A_TYPE(checker, scalar->type));
    return ir_build_filled(builder, type, scalar);
}

ir_rvalue *
convert_cooperative(struct checker *checker, ir_op op, ir_rvalue *matrix, const ir_type *type,
                    source_place place)
{
    if (!ir_operation_type(op, &matrix->type, type))
        return FAIL(checker, INVALID_CONSTRUCTOR, place, "%s cannot be converted to %s%s",
                    A_TYPE(checker, matrix->type), A_TYPE(checker, type),
                    op == IR_OP_COOPERATIVE_SATURATE ? " with saturation" : "");
    if (ir_changes_use(matrix->type, type) &&
        !REQUIRE(checker, FEATURE_COOPERATIVE_MATRIX_2, place, "a conversion to another use"))
        return ir_build_error(&checker->builder);
    ir_builder *builder = builder_at(checker, place);
    if (op == IR_OP_COOPERATIVE_CONVERT && ir_constant_of(matrix) && ir_has_constants(type))
        return fill(checker, type, ir_build_part(builder, matrix, 0), place);
    return ir_build_typed(builder, op, type, &matrix);
}

ir_rvalue *
construct_cooperative(struct checker *checker, const ir_type *type,
                      const struct arguments *arguments, source_place place)
{
    if (arguments->count != 1)
        return FAIL(checker, INVALID_CONSTRUCTOR, place,
                    "a cooperative matrix is made from one number, or from one such matrix");
    ir_rvalue *value = arguments->items[0].value;
    if (!ir_is_cooperative(value->type))
        return fill(checker, type, value, place);
    return value->type == type
               ? value
               : convert_cooperative(checker, IR_OP_COOPERATIVE_CONVERT, value, type, place);
}

ir_rvalue *
apply_cooperative_operator(struct checker *checker, const struct ast_expression *expression,
                           unsigned sign, ir_rvalue *left, ir_rvalue *right)
{
    /* As in glslc, `*=` converts a number to the type of a component, and `*` does not. */
    if (expression->kind == AST_ASSIGNMENT && ir_is_cooperative(left->type) &&
        ir_is_scalar(right->type)) {
        ir_rvalue *converted = try_to_convert(checker, right, ir_component_type(left->type));
        right = converted ? converted : right;
    }
    ir_builder *builder = builder_at(checker, expression->node.place);
    switch (sign) {
    case TOKEN_PLUS:
        return IR_BUILD(builder, COOPERATIVE_ADD, left, right);
    case TOKEN_MINUS:
        return IR_BUILD(builder, COOPERATIVE_SUB, left, right);
    case TOKEN_SLASH:
        return IR_BUILD(builder, COOPERATIVE_DIV, left, right);
    case TOKEN_STAR:
        return left->type == right->type       ? IR_BUILD(builder, COOPERATIVE_MUL, left, right)
               : ir_is_cooperative(left->type) ? IR_BUILD(builder, COOPERATIVE_SCALE, left, right)
                                               : IR_BUILD(builder, COOPERATIVE_SCALE, right, left);
    default:
        return NULL;
    }
}

/* GL_NV_cooperative_vector, 5.9. As in glslc, the scalar converts to the type of a component. */
ir_rvalue *
scale_cooperative_vector(struct checker *checker, ir_rvalue *left, ir_rvalue *right,
                         source_place place)
{
    ir_rvalue *vector = ir_is_scalar(left->type) ? right : left;
    ir_rvalue *scalar =
        try_to_convert(checker, vector == left ? right : left, ir_scalar_type(vector->type->base));
    return scalar ? IR_BUILD(builder_at(checker, place), MUL, vector, scalar) : NULL;
}
