/*
 * Names, literals, and the way to each other kind of expression. To check one is to get its rvalue,
 * after any statements that it needs have gone to the builder's list.
 */
#include "glsl/check/expressions.h"
#include "glsl/check/calls.h"
#include "glsl/check/heaps.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"
#include "glsl/pp/literal.h"
#include "ir/specialization.h"
#include "ir/walker.h"

static bool
has_mixed_suffix(const struct atom *spelling, ir_base base)
{
    const char *end = spelling->text + spelling->length;
    return base != IR_BASE_INT64 && (end[-1] < 'a') != (end[-2] < 'a');
}

static bool
check_suffix(struct checker *checker, const struct atom *spelling, ir_base base, source_place place)
{
    char last = spelling->text[spelling->length - 1];
    if (last <= '9' && !(BIT(base) & IR_MINIFLOATS))
        return true;
    bool is_marked_float = base == IR_BASE_FLOAT && (last == 'f' || last == 'F');
    if (BIT(base) & IR_WIDE && is_gl(checker) && has_mixed_suffix(spelling, base) &&
        !REQUIRE(checker, FEATURE_EXPLICIT_TYPES, place, "a suffix in mixed case"))
        return false;
    if (is_marked_float && is_glsl_110(checker)) { /* drivers take it */
        report_warning(checker->diagnostics, CODE_NEEDS_VERSION, place,
                       "the suffix of '%s' needs #version 120", spelling->text);
        return true;
    }
    return REQUIRE(checker,
                   is_marked_float        ? FEATURE_GLSL_120
                   : base == IR_BASE_UINT ? FEATURE_GLSL_130
                                          : language_feature_of(base),
                   place, "the suffix of '%s'", spelling->text);
}

/* GLSL 4.60, 4.1.3 and 4.1.4. The atom keeps the value, since most numbers come many times. */
NOINLINE static ir_rvalue *
check_number(struct checker *checker, struct atom *spelling, source_place place)
{
    if (!spelling->meaning) {
        struct literal read = literal_read(spelling->text);
        if (!read.fault && BIT(read.base) & IR_INTEGERS_32 && read.value.u > UINT32_MAX &&
            HAS(checker, FEATURE_GLSL_130))
            read.fault = "the number does not fit 32 bits";
        if (!read.fault && BIT(read.base) & IR_INTEGERS_16 && read.value.u > UINT16_MAX)
            read.fault = "the number does not fit 16 bits";
        read.value = ir_scalar_narrow(read.value, read.base);
        spelling->meaning = arena_copy(checker->arena, &read, sizeof read);
    }
    const struct literal *literal = spelling->meaning;
    if (literal->fault)
        return FAIL(checker, INVALID_LITERAL, place, "%s", literal->fault);
    if (!check_suffix(checker, spelling, literal->base, place))
        return ir_build_error(&checker->builder);
    return ir_build_constant(builder_at(checker, place), ir_scalar_type(literal->base),
                             &literal->value);
}

static ir_rvalue *
use_variable(struct checker *checker, const struct symbol *symbol, source_place place)
{
    ir_builder *builder = builder_at(checker, place);
    ir_rvalue *value = ir_build_dereference(builder, symbol->variable);
    checker->run_time_uses +=
        symbol->variable->mode != IR_MODE_SPECIALIZATION && !symbol->is_constant_expression;
    checker->nonuniform_uses += (symbol->variable->qualifiers.flags & IR_FLAG_NONUNIFORM) != 0;
    if (symbol->kind == SYMBOL_VARIABLE)
        return value;
    check_system_field(checker, &value->type->fields[symbol->field], place);
    return finish_selection(checker, ir_build_part(builder, value, symbol->field));
}

NOINLINE static ir_rvalue *
check_name(struct checker *checker, struct ast_expression *expression)
{
    struct atom *name = expression->atom;
    source_place place = expression->node.place;
    struct symbol *symbol = find_symbol(checker, name, place);
    if (symbol ? symbol->kind == SYMBOL_FUNCTION : is_builtin_function(checker->language, name))
        return FAIL(checker, MISUSED_NAME, place, "'%s' is a function, and can only be called",
                    name->text);
    if (!symbol) {
        report_unknown(checker, name, place, "variable");
        return ir_build_error(&checker->builder);
    }
    symbol->is_used = true;
    switch (symbol->kind) {
    case SYMBOL_VARIABLE:
    case SYMBOL_MEMBER:
        if (symbol->variable->subroutine_type && expression != checker->subroutine_to_name)
            return FAIL(checker, MISUSED_NAME, place,
                        "'%s' is a subroutine uniform, and can only be called", name->text);
        if (symbol->is_transposed)
            return IR_BUILD(builder_at(checker, place), TRANSPOSE,
                            use_variable(checker, symbol, place));
        expression->is_lvalue = !symbol->is_read_only;
        return use_variable(checker, symbol, place);
    case SYMBOL_CONSTANT: {
        ir_rvalue *constant = ir_reuse(&checker->builder, symbol->constant);
        constant->base.place = place;
        return constant;
    }
    case SYMBOL_TYPE:
    case SYMBOL_SUBROUTINE_TYPE:
        return FAIL(checker, MISUSED_NAME, place, "'%s' is a type, not a value", name->text);
    case SYMBOL_BLOCK:
        return FAIL(checker, MISUSED_NAME, place,
                    "'%s' names a block; use its instance name or its members", name->text);
    case SYMBOL_LEFT_OUT:
        return FAIL(checker, UNKNOWN_NAME, place,
                    "'%s' was left out when gl_PerVertex was redeclared", name->text);
    default:
        return ir_build_error(&checker->builder);
    }
}

static bool
is_increment(const struct ast_expression *expression)
{
    return expression->sign == TOKEN_INCREMENT || expression->sign == TOKEN_DECREMENT;
}

static ir_rvalue *
check_branch(struct checker *checker, struct ast_expression *expression)
{
    switch (expression->kind) {
    case AST_INDEX:
        return check_index(checker, expression);
    case AST_FIELD:
        return check_field(checker, expression);
    case AST_CALL:
        return check_call(checker, expression);
    case AST_CAST:
        return check_constructor(checker, expression);
    case AST_BINARY:
        return check_binary(checker, expression);
    case AST_ASSIGNMENT:
        return check_assignment(checker, expression, true);
    case AST_CONDITIONAL:
        return check_conditional(checker, expression);
    case AST_NONUNIFORM:
        return check_nonuniform(checker, expression);
    case AST_STRING:
        return FAIL(checker, INVALID_TYPE, expression->node.place,
                    "GLSL has no strings, but for debugPrintfEXT(), abortEXT() and SPIR-V's own");
    case AST_LOST:
        return ir_build_error(&checker->builder);
    case AST_LIST:
    case AST_SPIRV_ID:
        return FAIL(checker, SYNTAX, expression->node.place, "expected an expression");
    case AST_PREFIX:
    case AST_POSTFIX:
        return is_increment(expression) ? check_increment(checker, expression, true)
                                        : check_prefix(checker, expression);
    default:
        return FAIL(checker, MISUSED_NAME, expression->node.place, "'%s' is a type, not a value",
                    expression->atom->text);
    }
}

/* Continues from a temporary if the tree has grown tall, so that every walk of it is shallow. */
static ir_rvalue *
limit_height(struct checker *checker, ir_rvalue *value)
{
    if (value->height <= LIMIT_EXPRESSION_HEIGHT || !ir_is_storable(value->type))
        return value;
    ir_rvalue *leaf = as_constant_leaf(checker, value);
    return leaf ? leaf : ir_spill(builder_at(checker, value->base.place), value);
}

NOINLINE static ir_rvalue *
check_nested(struct checker *checker, struct ast_expression *expression)
{
    enter_nesting(checker, expression->node.place);
    ir_rvalue *value = check_branch(checker, expression);
    leave_nesting(checker);
    return expression->is_lvalue ? value : limit_height(checker, value);
}

/* This only jumps on, so that a name or a number does not pay for the frame of the others. */
ir_rvalue *
check_expression(struct checker *checker, struct ast_expression *expression)
{
    source_place place = expression->node.place;
    if (expression->kind == AST_NAME)
        return check_name(checker, expression);
    if (expression->kind == AST_NUMBER)
        return check_number(checker, expression->atom, place);
    if (expression->kind == AST_BOOLEAN)
        return ir_build_bool(builder_at(checker, place),
                             ((const struct keyword *)expression->atom->meaning)->value);
    return check_nested(checker, expression);
}

static bool
is_writeonly(const struct checker *checker, const ir_rvalue *value)
{
    return checker->has_writeonly && ir_flags_of(value) & IR_FLAG_WRITEONLY &&
           ir_mode_is_buffer(ir_variable_of(value)->mode);
}

/* GL_AMD_shader_explicit_vertex_parameter, 4.5 */
RARE NOINLINE static ir_rvalue *
check_interpolated(struct checker *checker, ir_rvalue *value, const struct ast_expression *source)
{
    if (!(ir_flags_of(value) & IR_FLAG_EXPLICIT_INTERPOLATION) || !in_stages(checker, IN_FRAGMENT))
        return value;
    return FAIL_IN(checker, NOT_READABLE, source,
                   "only interpolateAtVertexAMD() can read an input that is '__explicitInterpAMD'");
}

static inline ir_rvalue *
check_has_value(struct checker *checker, ir_rvalue *value, const struct ast_expression *source)
{
    if (value->type == &ir_void_type)
        return FAIL_IN(checker, TYPE_MISMATCH, source, "this is void, so it has no value");
    return HAS(checker, FEATURE_AMD_BARYCENTRICS) ? check_interpolated(checker, value, source)
                                                  : value;
}

ir_rvalue *
check_readable_in_place(struct checker *checker, ir_rvalue *value,
                        const struct ast_expression *source)
{
    if (is_writeonly(checker, value)) {
        TOLERATE(checker, NOT_READABLE, ast_start(source),
                 "this is writeonly, so the specification forbids reading it");
        cover_expression(checker, source);
    }
    return check_has_value(checker, value, source);
}

/* GLSL 4.60, 4.10 */
ir_rvalue *
check_readable(struct checker *checker, ir_rvalue *value, const struct ast_expression *source)
{
    if (is_writeonly(checker, value))
        return FAIL_IN(checker, NOT_READABLE, source, "this is writeonly, so it cannot be read");
    return limit_height(checker, check_has_value(checker, value, source));
}

ir_rvalue *
check_value(struct checker *checker, struct ast_expression *expression)
{
    return check_readable(checker, check_expression(checker, expression), expression);
}

static ir_visit_status
mention(ir_walker *walker UNUSED, ir_dereference_variable *name)
{
    name->variable->is_mentioned = true;
    return IR_VISIT_CONTINUE;
}

static void
drop_value(struct checker *checker, ir_rvalue *value, const struct ast_expression *source)
{
    static const ir_hierarchical_visitor mentions = {.enter_dereference_variable = mention};
    /* Shaders have statements such as `picture;`, so that glslc gives the resource a binding. */
    if (ir_variable_of(value))
        ir_variable_of(value)->is_mentioned = true;
    else if (ir_as_texture(value))
        ir_walk(NULL, value, &mentions, NULL);
    /* A shader that only calls a function, to try a driver, gets its instruction at -O0. */
    if (source->kind == AST_CALL && ir_as_expression(value) && !is_gl(checker) &&
        ir_is_numeric(value->type) && !ir_is_only_stored(checker->shader, value->type))
        ir_spill(builder_at(checker, source->node.place), value);
}

void
check_effects(struct checker *checker, struct ast_expression *expression)
{
    enter_nesting(checker, expression->node.place);
    if (expression->kind == AST_ASSIGNMENT)
        check_assignment(checker, expression, false);
    else if ((expression->kind == AST_PREFIX || expression->kind == AST_POSTFIX) &&
             is_increment(expression))
        check_increment(checker, expression, false);
    else
        drop_value(checker, check_expression(checker, expression), expression);
    leave_nesting(checker);
}

/* GLSL 4.60, 6.2 and 6.3 */
ir_rvalue *
check_bool(struct checker *checker, struct ast_expression *expression)
{
    ir_rvalue *value = check_value(checker, expression);
    if (value->type == ir_scalar_type(IR_BASE_BOOL) || is_error(value))
        return value;
    return FAIL_IN(checker, TYPE_MISMATCH, expression,
                   "a condition must be a 'bool', but this is %s", A_TYPE(checker, value->type));
}

ir_rvalue *
check_condition(struct checker *checker, struct ast_expression *expression)
{
    ir_rvalue *value = check_bool(checker, expression);
    return is_error(value) ? ir_build_bool(&checker->builder, false) : value;
}
