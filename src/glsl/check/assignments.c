/*
 * Assignments, ++ and --, and what may be written. The IR has no assignment within an expression,
 * so each becomes a statement, and its value, if anything wants that, a temporary.
 */
#include "glsl/check/expressions.h"
#include "glsl/check/handles.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"
#include "ir/rays.h"
#include "visitors/visitors.h"

static const struct ast_expression *
root_of(const struct ast_expression *expression)
{
    while (expression->kind == AST_INDEX ||
           (expression->kind == AST_FIELD && !expression->follows_reference))
        expression = expression->left;
    return expression;
}

/* In a tessellation control shader, an invocation writes only the outputs of its own vertex. */
static bool
writes_other_vertex(const struct checker *checker, const ir_rvalue *target)
{
    const ir_variable *variable = ir_variable_of(target);
    if (!in_stages(checker, IN_TESS_CONTROL) ||
        !ir_is_per_vertex(checker->shader->stage, variable->mode, &variable->qualifiers) ||
        !ir_is_array(variable->type))
        return false;
    while (ir_selected_from(target) && ir_selected_from(ir_selected_from(target)))
        target = ir_selected_from(target);
    const ir_dereference_array *vertex = ir_as_dereference_array(target);
    const ir_dereference_variable *index =
        vertex ? ir_as_dereference_variable(vertex->index) : NULL;
    return !index || index->variable->qualifiers.system_value != SYSTEM_VALUE_INVOCATION_ID;
}

/* GLSL ES 3.20, 4.3.6: the index is that very identifier, not just something of its value. */
static bool
computes_vertex(const struct checker *checker, const ir_variable *variable,
                const struct ast_expression *source)
{
    if (!is_gl_es(checker) || source->kind == AST_NAME ||
        !ir_is_per_vertex(checker->shader->stage, variable->mode, &variable->qualifiers))
        return false;
    while (source->left->kind != AST_NAME)
        source = source->left;
    return source->kind == AST_INDEX && source->right->kind != AST_NAME;
}

/* GLSL 4.60, 5.8: what an l-value is. */
static const char *
why_not_writable(struct checker *checker, const ir_rvalue *target,
                 const struct ast_expression *source)
{
    const ir_variable *variable = ir_variable_of(target);
    if (root_of(source)->kind != AST_NAME && !root_of(source)->follows_reference)
        return "it is not a variable";
    if (!variable || !root_of(source)->is_lvalue || variable->mode == IR_MODE_SPECIALIZATION)
        return "it is constant";
    if (!ir_mode_has(variable->mode, MODE_WRITABLE))
        return variable->mode == IR_MODE_INPUT           ? "it is an input"
               : variable->mode == IR_MODE_SHADER_RECORD ? "it is in a shader record"
                                                         : "it is a uniform";
    if (ir_is_handed_down(checker->shader, variable))
        return "only an intersection shader writes a hit's attributes";
    if (HAS(checker, FEATURE_GL_RESOURCES) && variable->type->contains & IR_OPAQUES &&
        !ir_is_opaque(ir_without_arrays(variable->type)) &&
        !use_as_handles(checker, variable->type, ast_start(source)) &&
        target->type->contains & IR_OPAQUES)
        return "what holds an opaque type stands for the uniform that was passed";
    if (!source->is_lvalue)
        return "the swizzle repeats a component";
    if (ir_mode_is_buffer(variable->mode) && ir_flags_of(target) & IR_FLAG_READONLY)
        return "it is readonly";
    if (checker->language->is_es && variable->qualifiers.system_value == SYSTEM_VALUE_FRAG_DEPTH &&
        checker->shader->has_property[IR_PROPERTY_EARLY_FRAGMENT_TESTS])
        return "the depth is tested before the shader runs";
    return writes_other_vertex(checker, target) || computes_vertex(checker, variable, source)
               ? "an output for each vertex must be indexed by gl_InvocationID"
               : NULL;
}

/*
 * The qualifiers of a block do not bind its references. They reach the module all the same, as
 * shaders expect, unless one proves untrue.
 */
static void
withdraw_readonly(struct checker *checker, const ir_rvalue *target,
                  const struct ast_expression *source)
{
    for (; root_of(source)->follows_reference && target; target = ir_selected_from(target)) {
        const ir_dereference_record *member = ir_as_dereference_record(target);
        ir_field *field = member ? &member->record->type->fields[member->field] : NULL;
        if (field && field->qualifiers.flags & IR_FLAG_READONLY) {
            TOLERATE(checker, NOT_WRITABLE, ast_start(source),
                     "'%s' is readonly, but is written here", field->name);
            cover_expression(checker, source);
            field->qualifiers.flags &= ~IR_FLAG_READONLY;
        }
    }
}

bool
check_writable(struct checker *checker, const ir_rvalue *target,
               const struct ast_expression *source)
{
    if (is_error(target))
        return false;
    withdraw_readonly(checker, target, source);
    const char *reason = why_not_writable(checker, target, source);
    const struct ast_expression *root = root_of(source);
    if (reason && root->kind == AST_NAME)
        ERROR_IN(checker, NOT_WRITABLE, source, "'%s' cannot be written: %s", root->atom->text,
                 reason);
    else if (reason)
        ERROR_IN(checker, NOT_WRITABLE, source, "this cannot be written: %s", reason);
    else if (root->kind == AST_NAME)
        find_symbol(checker, root->atom, 0)->is_written = true;
    return !reason;
}

/* The value goes through a temporary, as the store may change what it was worked out from. */
static ir_rvalue *
store(struct checker *checker, ir_rvalue *target, ir_rvalue *value, bool wants_value,
      source_place place)
{
    ir_builder *builder = builder_at(checker, place);
    checker->run_time_uses++;
    if (wants_value && !ir_as_constant(value))
        value = ir_spill(builder, value);
    ir_emit_assignment(builder, target, wants_value ? ir_reuse(builder, value) : value);
    if (wants_value)
        value->precision = target->precision;
    return wants_value ? value : NULL;
}

/* The target's value, for an operator that also writes it. */
static ir_rvalue *
read_target(struct checker *checker, ir_rvalue *target, const struct ast_expression *source)
{
    settle_indices(checker, target);
    return check_readable_in_place(checker, ir_clone(checker->shader, target), source);
}

static unsigned
operator_within(unsigned assignment)
{
    static const uint8_t operators[] = {
        [TOKEN_PLUS_ASSIGN] = TOKEN_PLUS,         [TOKEN_MINUS_ASSIGN] = TOKEN_MINUS,
        [TOKEN_STAR_ASSIGN] = TOKEN_STAR,         [TOKEN_SLASH_ASSIGN] = TOKEN_SLASH,
        [TOKEN_PERCENT_ASSIGN] = TOKEN_PERCENT,   [TOKEN_LEFT_ASSIGN] = TOKEN_SHIFT_LEFT,
        [TOKEN_RIGHT_ASSIGN] = TOKEN_SHIFT_RIGHT, [TOKEN_AMPERSAND_ASSIGN] = TOKEN_AMPERSAND,
        [TOKEN_BAR_ASSIGN] = TOKEN_BAR,           [TOKEN_CARET_ASSIGN] = TOKEN_CARET,
    };
    return operators[assignment];
}

/* GLSL 4.60, 5.8. `x += f()` reads x after the call, as in glslang and in Mesa. */
ir_rvalue *
check_assignment(struct checker *checker, struct ast_expression *expression, bool wants_value)
{
    source_place place = expression->node.place;
    ir_rvalue *target = check_expression(checker, expression->left);
    bool is_writable = check_writable(checker, target, expression->left) &&
                       check_whole(checker, target->type, place, "assigned");
    ir_instruction *mark = current_mark(checker);
    ir_rvalue *value = check_value(checker, expression->right);
    if (!is_writable)
        return ir_build_error(&checker->builder);
    place_as_of(checker, target, mark);
    /* No operator takes a minifloat, but here glslc gives it the left side's base first. */
    if (ir_is_minifloat(value->type) &&
        ir_base_infos[value->type->base].converts_to & BIT(target->type->base))
        value = ir_build_convert(builder_at(checker, place), value, target->type->base);
    if (expression->sign != TOKEN_ASSIGN)
        value = apply_operator(checker, expression, operator_within(expression->sign),
                               read_target(checker, target, expression->left), value);

    ir_rvalue *converted = try_to_convert(checker, value, target->type);
    if (!converted)
        return expression->sign == TOKEN_ASSIGN
                   ? report_mismatch(checker, value, target->type, expression->right,
                                     "the left side")
                   : FAIL(checker, TYPE_MISMATCH, place, "%s",
                          describe_mismatch(checker, value, target->type, "the left side"));
    if (checker->job->inverts_y && expression->sign == TOKEN_ASSIGN && !is_error(converted))
        converted = invert_if_position(checker, expression, target, converted);
    return is_error(converted) ? converted : store(checker, target, converted, wants_value, place);
}

/* GLSL 4.60, 5.9 */
ir_rvalue *
check_increment(struct checker *checker, struct ast_expression *expression, bool wants_value)
{
    source_place place = expression->node.place;
    bool is_postfix = expression->kind == AST_POSTFIX;
    struct ast_expression *operand = is_postfix ? expression->left : expression->right;
    ir_rvalue *target = check_expression(checker, operand);
    if (!check_writable(checker, target, operand) ||
        !require_arithmetic(checker, target->type, place, "arithmetic"))
        return ir_build_error(&checker->builder);
    if (!(target->type->class_bits & IR_NUMBERS))
        return FAIL(checker, INVALID_OPERANDS, place, "'%s' does not take %s",
                    token_kind_spelling(expression->sign), A_TYPE(checker, target->type));

    ir_rvalue *old = read_target(checker, target, operand), *before = NULL;
    ir_builder *builder = builder_at(checker, place);
    if (is_postfix && wants_value) {
        before = ir_spill(builder, old);
        old = ir_reuse(builder, before);
    }
    ir_rvalue *one = ir_build_number(builder, ir_scalar_type(old->type->base), 1);
    ir_rvalue *changed = expression->sign == TOKEN_INCREMENT ? IR_BUILD(builder, ADD, old, one)
                                                             : IR_BUILD(builder, SUB, old, one);
    ir_rvalue *after = store(checker, target, changed, wants_value && !is_postfix, place);
    return is_postfix ? before : after;
}
