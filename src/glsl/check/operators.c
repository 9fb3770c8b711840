/*
 * The operators that have no effect and no control flow (GLSL 4.60, 5.9). A table gives each its
 * operation and the types that it takes; the builder then checks the shapes, and folds constants.
 */
#include "glsl/check/expressions.h"
#include "glsl/check/handles.h"
#include "glsl/check/interface.h"
#include "glsl/check/parametric.h"
#include "glsl/check/types.h"
#include "glsl/check/yuv.h"

ir_rvalue *
check_prefix(struct checker *checker, struct ast_expression *expression)
{
    ir_rvalue *operand = check_value(checker, expression->right), *result = NULL;
    ir_builder *builder = builder_at(checker, expression->node.place);
    if (is_error(operand) ||
        !require_arithmetic(checker, operand->type, expression->node.place, "arithmetic"))
        return ir_build_error(builder);
    if (expression->sign == TOKEN_TILDE)
        (void)REQUIRE(checker, FEATURE_GLSL_130, expression->node.place, "the operator '~'");
    if (expression->sign == TOKEN_PLUS)
        result = operand->type->class_bits & (IR_NUMBERS | IR_MINIFLOATS | IR_ANY(COOPERATIVE))
                     ? operand
                     : NULL;
    else if (expression->sign == TOKEN_MINUS)
        result = ir_build_operation(
            builder, ir_is_cooperative(operand->type) ? IR_OP_COOPERATIVE_NEG : IR_OP_NEG,
            &operand);
    else if (expression->sign == TOKEN_TILDE)
        result = IR_BUILD(builder, BIT_NOT, operand);
    else if (expression->sign == TOKEN_BANG && ir_is_scalar(operand->type))
        result = IR_BUILD(builder, NOT, operand);
    return result ? result
                  : FAIL(checker, INVALID_OPERANDS, expression->node.place, "'%s' does not take %s",
                         token_kind_spelling(expression->sign), A_TYPE(checker, operand->type));
}

/* Each operator takes less than its operation does. */
static const struct binary_operator {
    uint8_t op;
    bool converts;
    ir_class class_bits;
} binary_operators[] = {
    [TOKEN_PLUS] = {IR_OP_ADD, true, IR_NUMBERS | IR_ANY_SHAPE},
    [TOKEN_MINUS] = {IR_OP_SUB, true, IR_NUMBERS | IR_ANY_SHAPE},
    [TOKEN_STAR] = {IR_OP_MUL, true, IR_NUMBERS | IR_ANY_SHAPE},
    [TOKEN_SLASH] = {IR_OP_DIV, true, IR_NUMBERS | IR_ANY_SHAPE},
    [TOKEN_PERCENT] = {IR_OP_MOD, true, IR_INTEGERS | IR_ALL_BUT_MATRICES},
    [TOKEN_AMPERSAND] = {IR_OP_BIT_AND, true, IR_INTEGERS | IR_ALL_BUT_MATRICES},
    [TOKEN_BAR] = {IR_OP_BIT_OR, true, IR_INTEGERS | IR_ALL_BUT_MATRICES},
    [TOKEN_CARET] = {IR_OP_BIT_XOR, true, IR_INTEGERS | IR_ALL_BUT_MATRICES},
    [TOKEN_SHIFT_LEFT] = {IR_OP_SHL, false, IR_INTEGERS | IR_ALL_BUT_MATRICES},
    [TOKEN_SHIFT_RIGHT] = {IR_OP_SHR, false, IR_INTEGERS | IR_ALL_BUT_MATRICES},
    [TOKEN_LESS] = {IR_OP_LESS, true, IR_NUMBERS | IR_SCALARS},
    [TOKEN_GREATER] = {IR_OP_GREATER, true, IR_NUMBERS | IR_SCALARS},
    [TOKEN_LESS_EQUAL] = {IR_OP_LESS_EQUAL, true, IR_NUMBERS | IR_SCALARS},
    [TOKEN_GREATER_EQUAL] = {IR_OP_GREATER_EQUAL, true, IR_NUMBERS | IR_SCALARS},
    [TOKEN_EQUAL] = {IR_OP_EQUAL, true, IR_COMPARABLES | IR_ANY_SHAPE | IR_AGGREGATES | IR_OPAQUES},
    [TOKEN_NOT_EQUAL] = {IR_OP_NOT_EQUAL, true,
                         IR_COMPARABLES | IR_ANY_SHAPE | IR_AGGREGATES | IR_OPAQUES},
    [TOKEN_XOR] = {IR_OP_NOT_EQUAL, false, IR_BOOLS | IR_SCALARS},
};

static ir_rvalue *
compare(struct checker *checker, ir_op op, ir_rvalue *left, ir_rvalue *right)
{
    ir_builder *builder = &checker->builder;
    if (left->type != right->type || left->type->contains & IR_INCOMPARABLES)
        return NULL;
    if (ir_is_scalar(left->type))
        return ir_build_operation(builder, op, (ir_rvalue *const[]){left, right});
    if (left->type->contains & IR_OPAQUES)
        return FAIL(checker, INVALID_OPERANDS, builder->place,
                    "%s cannot be compared: it is or holds an opaque type",
                    A_TYPE(checker, left->type));
    if (refuses_yuv_standard(checker, left->type, builder->place, "compared") ||
        !check_whole(checker, left->type, builder->place, "compared"))
        return ir_build_error(builder);
    spend_steps(checker->diagnostics, builder->place, ir_steps_to_compare(left->type));
    ir_rvalue *equal = IR_BUILD(builder, ALL_EQUAL, left, right);
    return op == IR_OP_EQUAL ? equal : IR_BUILD(builder, NOT, equal);
}

static ir_rvalue *
build_operator(struct checker *checker, const struct binary_operator *row, ir_rvalue *left,
               ir_rvalue *right, source_place place)
{
    if (!ir_type_in(left->type, row->class_bits) || !ir_type_in(right->type, row->class_bits))
        return NULL;
    ir_class shapes = left->type->class_bits | right->type->class_bits;
    if (shapes & IR_COOPERATIVE_VECTORS && left->type != right->type)
        return row->op == IR_OP_MUL ? scale_cooperative_vector(checker, left, right, place) : NULL;
    if (row->converts)
        balance(checker, &left, &right);
    ir_builder *builder = builder_at(checker, place);
    if (row->op == IR_OP_EQUAL || row->op == IR_OP_NOT_EQUAL)
        return compare(checker, row->op, left, right);
    bool is_linear_algebra = row->op == IR_OP_MUL && shapes & IR_MATRICES && !(shapes & IR_SCALARS);
    return ir_build_operation(builder, is_linear_algebra ? IR_OP_MATRIX_MUL : row->op,
                              (ir_rvalue *const[]){left, right});
}

ir_rvalue *
apply_operator(struct checker *checker, const struct ast_expression *expression, unsigned sign,
               ir_rvalue *left, ir_rvalue *right)
{
    if (is_error(left) || is_error(right))
        return is_error(left) ? left : right;
    if (!(binary_operators[sign].class_bits & (IR_REALS | IR_BOOLS)))
        (void)REQUIRE(checker, FEATURE_GLSL_130, expression->node.place, "the operator '%s'",
                      token_kind_spelling(expression->sign));
    ir_class classes = left->type->class_bits | right->type->class_bits;
    source_place place = expression->node.place;
    if (classes & IR_SMALL && !(require_arithmetic(checker, left->type, place, "arithmetic") &&
                                require_arithmetic(checker, right->type, place, "arithmetic")))
        return ir_build_error(&checker->builder);
    ir_rvalue *result = classes & IR_REFERENCES
                            ? offset_reference(checker, sign, left, right, place)
                        : classes & IR_ANY(COOPERATIVE)
                            ? apply_cooperative_operator(checker, expression, sign, left, right)
                            : build_operator(checker, &binary_operators[sign], left, right, place);
    if (result)
        return result;
    return FAIL(checker, INVALID_OPERANDS, expression->node.place, "'%s' does not take %s and %s",
                token_kind_spelling(expression->sign), A_TYPE(checker, left->type),
                A_TYPE(checker, right->type));
}

/* Gives the value of its right side, but is no constant expression in the later versions. */
static ir_rvalue *
check_comma(struct checker *checker, const struct ast_expression *expression, const ir_rvalue *left)
{
    ir_rvalue *right = check_expression(checker, expression->right);
    if ((left->type->contains | right->type->contains) & IR_OPAQUES &&
        !use_as_handles(checker, right->type, expression->node.place))
        return FAIL(checker, INVALID_OPERANDS, expression->node.place,
                    "',' does not take opaque types");
    checker->run_time_uses += language_since(checker->language, 430, 300);
    return right;
}

static ir_rvalue *
check_right_side(struct checker *checker, struct ast_expression *expression, ir_rvalue *left)
{
    if (expression->sign == TOKEN_COMMA)
        return check_comma(checker, expression, left);
    left = check_readable(checker, left, expression->left);
    if (expression->sign == TOKEN_AND || expression->sign == TOKEN_OR)
        return check_logic(checker, expression, left);
    ir_instruction *mark = current_mark(checker);
    ir_rvalue *right = check_value(checker, expression->right);
    return apply_operator(checker, expression, expression->sign, value_as_of(checker, left, mark),
                          right);
}

/* a + b + c + ... leans to the left, and can be as long as it likes: this does not recurse. */
ir_rvalue *
check_binary(struct checker *checker, struct ast_expression *expression)
{
    uint32_t base = checker->spine.count;
    for (; expression->kind == AST_BINARY; expression = expression->left)
        VECTOR_PUSH(checker->arena, &checker->spine, expression);
    ir_rvalue *value = check_expression(checker, expression);
    while (checker->spine.count > base)
        value = check_right_side(checker, checker->spine.items[--checker->spine.count], value);
    return value;
}
