/* Attributes of statements and of functions: [[unroll]], [[noinline]] and their like. */
#include "glsl/check/expressions.h"
#include "glsl/check/statements.h"
#include "glsl/check/types.h"

enum {
    FOR_SELECTIONS = IR_HINT_FLATTEN | IR_HINT_DONT_FLATTEN,
    FOR_LOOPS = IR_HINT_UNROLL | IR_HINT_DONT_UNROLL | IR_HINT_DEPENDENCY_INFINITE,
    FOR_FUNCTIONS = IR_HINT_INLINE | IR_HINT_DONT_INLINE,
};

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

/* GL_EXT_control_flow_attributes: an attribute that is not known, or does not fit, is ignored. */
static void
ignore(struct checker *checker, const struct ast_qualifier *attribute)
{
    report_warning(checker->diagnostics, CODE_INVALID_ATTRIBUTE, attribute->node.place,
                   "the attribute '%s' means nothing here, and is ignored", attribute->name->text);
}

/* ---- Of statements */

/* GL_EXT_control_flow_attributes and _attributes2, 6.5 */
static uint32_t
check_loop_count(struct checker *checker, const struct ast_qualifier *attribute)
{
    const char *what = arena_format(checker->arena, "'%s'", attribute->name->text);
    const ir_rvalue *constant = check_integer_constant(checker, attribute->value, false, what);
    if (is_error(constant))
        return 0;
    if (integer_value_of(checker, constant) <= 0)
        ERROR_IN(checker, OUT_OF_RANGE, attribute->value, "%s must be greater than 0", what);
    return (uint32_t)integer_value_of(checker, constant);
}

static void
apply_attribute(struct checker *checker, const struct ast_qualifier *attribute, bool is_loop,
                ir_hints *hints)
{
    if (is_loop && atom_is(attribute->name, "multiple_wait_queuesQCOM") &&
        HAS(checker, FEATURE_WAIT_QUEUES)) {
        hints->flags |= IR_HINT_WAIT_QUEUES;
        hints->counts[IR_MAX_WAIT_QUEUES] =
            attribute->value ? check_loop_count(checker, attribute) : 0;
        return;
    }
    for (ir_loop_count count = 0; is_loop && attribute->value && count <= IR_PARTIAL_COUNT;
         count++) {
        if (atom_is(attribute->name, ir_loop_count_name(count))) {
            hints->counts[count] = check_loop_count(checker, attribute);
            return;
        }
    }
    unsigned hint = attribute->value ? 0 : hint_named(attribute->name);
    if (hint & (is_loop ? FOR_LOOPS : FOR_SELECTIONS))
        hints->flags |= hint;
    else
        ignore(checker, attribute);
}

ir_hints
check_attributes(struct checker *checker, const struct ast_statement *statement)
{
    ir_hints hints = {0};
    bool is_loop = statement->kind == AST_FOR || statement->kind == AST_DO;
    if (!statement->attributes ||
        !(HAS(checker, FEATURE_WAIT_QUEUES) ||
          REQUIRE(checker, FEATURE_ATTRIBUTES, statement->attributes->node.place, "an attribute")))
        return hints;
    if (!is_loop && statement->kind != AST_IF && statement->kind != AST_SWITCH) {
        ERROR(checker, INVALID_ATTRIBUTE, statement->attributes->node.place,
              "an attribute can only stand before 'if', 'switch' or a loop");
        return hints;
    }
    for (const struct ast_qualifier *attribute = statement->attributes; attribute;
         attribute = attribute->node.next)
        apply_attribute(checker, attribute, is_loop, &hints);
    return hints;
}

/* ---- Of functions */

static void
apply_inlining(struct checker *checker, const struct ast_qualifier *attribute,
               ir_function *function)
{
    unsigned hint = hint_named(attribute->name);
    if (!REQUIRE(checker, FEATURE_FUNCTION_CONTROL, attribute->node.place, "'%s'",
                 attribute->name->text))
        return;
    if (function->hints & FOR_FUNCTIONS & ~hint)
        ERROR(checker, INVALID_ATTRIBUTE, attribute->node.place,
              "'%s' cannot be both 'inline' and 'noinline'", function->name);
    else
        function->hints |= hint;
}

/* Returns whether it is an attribute of the entry point. As in glslc, any function may have it. */
static bool
apply_to_shader(struct checker *checker, const struct ast_qualifier *attribute)
{
    static const struct {
        ir_property property;
        enum feature feature;
    } rows[] = {{IR_PROPERTY_MAXIMALLY_RECONVERGES, FEATURE_MAXIMAL_RECONVERGENCE},
                {IR_PROPERTY_SUBGROUP_UNIFORM_CONTROL_FLOW, FEATURE_UNIFORM_CONTROL_FLOW}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (!atom_is(attribute->name, ir_property_infos[rows[i].property].name))
            continue;
        if (REQUIRE(checker, rows[i].feature, attribute->node.place, "'%s'", attribute->name->text))
            ir_set_property(checker->shader, rows[i].property, 1);
        return true;
    }
    return false;
}

/* Each of these extensions brings the syntax. */
static bool
require_function_attributes(struct checker *checker, source_place place)
{
    return HAS(checker, FEATURE_MAXIMAL_RECONVERGENCE) ||
           HAS(checker, FEATURE_UNIFORM_CONTROL_FLOW) ||
           REQUIRE(checker, FEATURE_FUNCTION_CONTROL, place, "an attribute of a function");
}

void
check_function_attributes(struct checker *checker, const struct ast_declaration *declaration,
                          ir_function *function)
{
    AST_FOR_EACH (ast_qualifier, attribute, declaration->attributes) {
        if (!attribute->value && hint_named(attribute->name) & FOR_FUNCTIONS)
            apply_inlining(checker, attribute, function);
        else if ((attribute->value || !apply_to_shader(checker, attribute)) &&
                 require_function_attributes(checker, attribute->node.place))
            ignore(checker, attribute);
    }
}
