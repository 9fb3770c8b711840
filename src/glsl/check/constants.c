/* Where the language wants a constant expression. */
#include "glsl/check/expressions.h"
#include "ir/specialization.h"

ir_variable *
add_specialization(struct checker *checker, source_place place, const char *name, ir_rvalue *value)
{
    const ir_rvalue *default_value =
        ir_default_value(builder_at(checker, place), value, &checker->defaults);
    ir_variable *variable = add_global(checker, place, name, value->type, IR_MODE_SPECIALIZATION);
    variable->initializer = value;
    variable->qualifiers.precision = value->precision;
    map_at(&checker->defaults, variable, 0)->constant = default_value;
    VECTOR_PUSH(checker->arena, &checker->specializations, variable);
    return variable;
}

ir_rvalue *
as_constant_leaf(struct checker *checker, ir_rvalue *value)
{
    if (ir_is_constant_leaf(value))
        return value;
    if (!ir_is_specialization(value))
        return NULL;
    return ir_build_dereference(&checker->builder,
                                add_specialization(checker, value->base.place, "", value));
}

int64_t
integer_value_of(struct checker *checker, const ir_rvalue *leaf)
{
    return ir_as_constant(ir_default_value(&checker->builder, leaf, &checker->defaults))
        ->values[0]
        .i;
}

/* GLSL 4.60, 4.3.3 */
ir_rvalue *
check_integer_constant(struct checker *checker, struct ast_expression *expression,
                       bool may_specialize, const char *what)
{
    uint32_t run_time_uses = checker->run_time_uses;
    ir_list statements = {0};
    ir_list *outer = divert(checker, &statements);
    ir_rvalue *value = promote(checker, check_value(checker, expression));
    divert(checker, outer);
    if (is_error(value))
        return value;
    if (!ir_is_int_or_uint(value->type))
        return FAIL_IN(checker, TYPE_MISMATCH, expression,
                       "%s must be an 'int' or a 'uint', not %s", what,
                       A_TYPE(checker, value->type));
    if (checker->run_time_uses != run_time_uses)
        return FAIL_IN(checker, NOT_CONSTANT, expression, "%s must be a constant expression", what);
    ir_rvalue *leaf = statements.first        ? NULL
                      : may_specialize        ? as_constant_leaf(checker, value)
                      : ir_as_constant(value) ? value
                                              : NULL;
    return leaf ? leaf
                : FAIL_IN(checker, NOT_CONSTANT, expression,
                          "%s cannot depend on a specialization constant%s", what,
                          may_specialize ? " in this way" : "");
}

ir_variable *
add_numbered_specialization(struct checker *checker, source_place place, const char *name,
                            ir_rvalue *value, const ir_qualifiers *qualifiers)
{
    static const char constant_ids[] = "constant_id";
    ir_variable *variable = add_specialization(checker, place, name, value);
    variable->qualifiers = *qualifiers;
    uint32_t id = qualifiers->layout[IR_LAYOUT_CONSTANT_ID];
    if (ir_has_layout(qualifiers, IR_LAYOUT_CONSTANT_ID) && !take_number(checker, constant_ids, id))
        ERROR(checker, OVERLAP, place, "the constant_id %u is already taken", id);
    return variable;
}
