/* GL_EXT_control_flow_attributes: [[unroll]] and its like. */
#include "glsl/check/expressions.h"
#include "glsl/check/statements.h"
#include "glsl/check/types.h"

enum { FOR_SELECTIONS = IR_HINT_FLATTEN | IR_HINT_DONT_FLATTEN };

/* 0 if there is none of this name. */
static unsigned
hint_named(const struct atom *name)
{
    for (unsigned bit = 0; bit < IR_HINT_COUNT; bit++) {
        if (atom_is(name, ir_hint_name(bit)))
            return BIT(bit);
    }
    return atom_is(name, "branch") ? IR_HINT_DONT_FLATTEN
           : atom_is(name, "loop") ? IR_HINT_DONT_UNROLL
                                   : 0;
}

/* GL_EXT_control_flow_attributes2. glslc takes these hints, and no result depends on them. */
static bool
counts_iterations(const struct ast_qualifier *attribute)
{
    static const char names[][20] = {"min_iterations", "max_iterations", "iteration_multiple",
                                     "peel_count", "partial_count"};
    for (size_t i = 0; attribute->value && i < COUNT_OF(names); i++) {
        if (atom_is(attribute->name, names[i]))
            return true;
    }
    return false;
}

static uint32_t
check_dependency_length(struct checker *checker, struct ast_expression *length)
{
    const ir_rvalue *constant =
        check_integer_constant(checker, length, false, "a dependency's length");
    if (is_error(constant))
        return 0;
    if (integer_value_of(checker, constant) <= 0)
        ERROR(checker, ast_start(length), "a dependency's length must be greater than 0");
    return (uint32_t)integer_value_of(checker, constant);
}

/* GL_EXT_control_flow_attributes: an attribute that is not known, or does not fit, is ignored. */
static void
apply_attribute(struct checker *checker, const struct ast_qualifier *attribute, bool is_loop,
                ir_hints *hints)
{
    unsigned hint = attribute->value ? 0 : hint_named(attribute->name);
    if (is_loop && attribute->value && atom_is(attribute->name, "dependency_length"))
        hints->dependency_length = check_dependency_length(checker, attribute->value);
    else if (hint && is_loop == !(hint & FOR_SELECTIONS))
        hints->flags |= hint;
    else if (is_loop && counts_iterations(attribute))
        report_pedantic(checker->diagnostics, attribute->node.place,
                        "the hint '%s' is not passed on to the driver", attribute->name->text);
    else
        report_warning(checker->diagnostics, attribute->node.place,
                       "the attribute '%s' means nothing here, and is ignored",
                       attribute->name->text);
}

ir_hints
check_attributes(struct checker *checker, const struct ast_statement *statement)
{
    ir_hints hints = {0};
    bool is_loop = statement->kind == AST_FOR || statement->kind == AST_DO;
    if (!statement->attributes ||
        !REQUIRE(checker, FEATURE_ATTRIBUTES, statement->attributes->node.place, "an attribute"))
        return hints;
    if (!is_loop && statement->kind != AST_IF && statement->kind != AST_SWITCH) {
        ERROR(checker, statement->attributes->node.place,
              "an attribute can only stand before 'if', 'switch' or a loop");
        return hints;
    }
    for (const struct ast_qualifier *attribute = statement->attributes; attribute;
         attribute = attribute->node.next)
        apply_attribute(checker, attribute, is_loop, &hints);
    return hints;
}
