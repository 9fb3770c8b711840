/*
 * &&, || and ?: (GLSL 4.60, 5.9), which work out an operand only if they need it. Such an operand
 * is checked into a list of its own. If it is harmless the operator stays an expression, and
 * otherwise it becomes an `if`.
 */
#include "glsl/check/expressions.h"
#include "glsl/check/types.h"
#include "glsl/check/yuv.h"
#include "ir/specialization.h"

/* An operand, with the statements that it needs. */
struct lazy {
    ir_rvalue *value;
    ir_list statements;
};

static struct lazy
check_lazily(struct checker *checker, struct ast_expression *expression)
{
    struct lazy operand = {0};
    ir_list *outer = divert(checker, &operand.statements);
    checker->branches++;
    operand.value = check_expression(checker, expression);
    if (operand.value->type != &ir_void_type)
        operand.value = check_readable(checker, operand.value, expression);
    checker->branches--;
    divert(checker, outer);
    return operand;
}

/* Specialisation constants have to stay expressions, however large. */
static bool
needs_no_branch(const struct lazy *operand)
{
    return !operand->statements.first &&
           (is_harmless(operand->value) || ir_is_specialization(operand->value));
}

static ir_list
ending_in_assignment(ir_builder builder, struct lazy *operand, ir_variable *result)
{
    builder.list = &operand->statements;
    if (result)
        ir_emit_assignment(&builder, ir_build_dereference(&builder, result), operand->value);
    return operand->statements;
}

ir_rvalue *
check_logic(struct checker *checker, struct ast_expression *expression, ir_rvalue *left)
{
    const ir_type *boolean = ir_scalar_type(IR_BASE_BOOL);
    bool is_and = expression->sign == TOKEN_AND;
    struct lazy right = check_lazily(checker, expression->right);
    ir_builder *builder = builder_at(checker, expression->node.place);
    if (is_error(left) || is_error(right.value))
        return ir_build_error(builder);
    if (left->type != boolean || right.value->type != boolean)
        return FAIL(checker, INVALID_OPERANDS, expression->node.place,
                    "'%s' takes two of 'bool', not %s", token_kind_spelling(expression->sign),
                    A_TYPE(checker, (left->type != boolean ? left : right.value)->type));
    if (needs_no_branch(&right))
        return is_and ? IR_BUILD(builder, AND, left, right.value)
                      : IR_BUILD(builder, OR, left, right.value);

    ir_rvalue *result = ir_spill(builder, left), *undecided = ir_reuse(builder, result);
    ir_emit_if(builder, is_and ? undecided : IR_BUILD(builder, NOT, undecided),
               ending_in_assignment(*builder, &right, ir_variable_of(result)));
    return result;
}

static ir_rvalue *
choose(struct checker *checker, ir_rvalue *condition, struct lazy *then, struct lazy *otherwise)
{
    ir_builder *builder = &checker->builder;
    const ir_type *type = then->value->type;
    bool is_void = type == &ir_void_type,
         is_simple = !is_void && needs_no_branch(then) && needs_no_branch(otherwise);
    if (is_simple && type->class_bits & IR_GENTYPES)
        return IR_BUILD(builder, SELECT, condition, then->value, otherwise->value);
    if (is_simple && ir_as_constant(condition) &&
        (ir_is_reference(type) ||
         (ir_constant_of(then->value) && ir_constant_of(otherwise->value))))
        return ir_as_constant(condition)->values[0].u ? then->value : otherwise->value;

    ir_variable *result =
        is_void ? NULL
                : ir_emit_temporary(builder, type,
                                    MAX(then->value->precision, otherwise->value->precision));
    ir_if *branch = ir_emit_if(builder, condition, ending_in_assignment(*builder, then, result));
    branch->otherwise = ending_in_assignment(*builder, otherwise, result);
    return is_void ? then->value : ir_build_dereference(builder, result);
}

ir_rvalue *
check_conditional(struct checker *checker, struct ast_expression *expression)
{
    source_place place = expression->node.place;
    ir_rvalue *condition = check_bool(checker, expression->left);
    struct lazy then = check_lazily(checker, expression->right);
    struct lazy otherwise = check_lazily(checker, expression->otherwise);
    if (is_error(condition) || is_error(then.value) || is_error(otherwise.value))
        return ir_build_error(&checker->builder);
    const ir_type *first = then.value->type, *second = otherwise.value->type;
    balance(checker, &then.value, &otherwise.value);
    if (then.value->type != otherwise.value->type)
        return FAIL(checker, TYPE_MISMATCH, place,
                    "the two results of '?:' must have one type, not '%s' and '%s'",
                    TYPE_NAME(checker, first), TYPE_NAME(checker, second));
    if (refuses_yuv_standard(checker, first, place, "a result of '?:'"))
        return ir_build_error(&checker->builder);
    if (!check_copied_whole(checker, first, place, "a result of '?:'") ||
        !require_arithmetic(checker, then.value->type, place, "a result of '?:'"))
        return ir_build_error(&checker->builder);
    builder_at(checker, place);
    return choose(checker, condition, &then, &otherwise);
}
