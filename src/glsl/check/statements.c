/*
 * Statements (GLSL 4.60, 6.2 to 6.4). Each is checked and built in one step. All three kinds of
 * loop become the IR's one, in which the condition is an `if` around a `break`.
 */
#include "glsl/check/statements.h"
#include "glsl/check/expressions.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"

static void check_statement(struct checker *checker, struct ast_statement *statement);

void
check_statements(struct checker *checker, struct ast_statement *first)
{
    AST_FOR_EACH (ast_statement, statement, first)
        check_statement(checker, statement);
}

/* Braces with an attribute stay, to be refused. */
static struct ast_statement *
contents_of(struct ast_statement *statement)
{
    statement->lacks_braces = statement->kind != AST_COMPOUND;
    return statement->lacks_braces || statement->attributes ? statement : statement->body;
}

/* A statement that is a scope of its own, whether or not it has braces. */
static void
check_scoped(struct checker *checker, struct ast_statement *statement, ir_list *list)
{
    ir_list *outer = divert(checker, list);
    enter_scope(checker, statement->node.place);
    check_statements(checker, contents_of(statement));
    leave_scope(checker);
    divert(checker, outer);
}

static void
check_if(struct checker *checker, struct ast_statement *statement)
{
    ir_if *ladder = ir_if_new(checker->arena, statement->node.place);
    ir_list *outer = checker->builder.list;
    for (; statement && statement->kind == AST_IF; statement = statement->otherwise) {
        ir_arm *arm = ir_arm_new(checker->arena, statement->node.place);
        add_landmark(checker, statement->node.place);
        divert(checker, ladder->arms.first ? &arm->setup : outer);
        arm->hints = check_attributes(checker, statement);
        arm->condition = check_condition(checker, statement->expression);
        checker->branches += !ladder->arms.first;
        check_scoped(checker, statement->body, &arm->body);
        ir_append(&ladder->arms, arm);
    }
    if (statement)
        check_scoped(checker, statement, &ladder->otherwise);
    checker->branches--;
    divert(checker, outer);
    ir_emit(&checker->builder, ladder);
}

/* ---- Loops */

static bool
is_true(const ir_rvalue *value)
{
    return ir_as_constant(value) && ir_as_constant(value)->values[0].u;
}

static void
break_unless(struct checker *checker, struct ast_statement *condition)
{
    if (condition->declaration)
        check_variables(checker, condition->declaration);
    ir_rvalue *goes_on = check_condition(checker, condition->expression);
    if (is_true(goes_on))
        return;
    ir_builder *builder = builder_at(checker, condition->node.place);
    ir_list exit = {0};
    ir_append(&exit, ir_break_new(checker->arena, condition->node.place));
    ir_emit_if(builder, IR_BUILD(builder, NOT, goes_on), exit);
}

/* GLSL 4.60, 6.3. What the head declares is in one scope with the body. */
static void
check_for(struct checker *checker, struct ast_statement *statement)
{
    ir_loop *loop = ir_loop_new(checker->arena, statement->node.place);
    loop->hints = check_attributes(checker, statement);
    enter_scope(checker, statement->node.place);
    add_landmark(checker, statement->node.place);
    if (statement->start)
        check_statement(checker, statement->start);
    checker->loops++;
    ir_list *outer = divert(checker, &loop->body);
    if (statement->condition)
        break_unless(checker, statement->condition);
    divert(checker, &loop->continuing);
    if (statement->expression)
        check_effects(checker, statement->expression);
    divert(checker, &loop->body);
    check_statements(checker, contents_of(statement->body));
    divert(checker, outer);
    checker->loops--;
    leave_scope(checker);
    ir_emit(&checker->builder, loop);
}

static void
check_do(struct checker *checker, struct ast_statement *statement)
{
    ir_loop *loop = ir_loop_new(checker->arena, statement->node.place);
    loop->hints = check_attributes(checker, statement);
    checker->loops++;
    check_scoped(checker, statement->body, &loop->body);
    add_landmark(checker, ast_start(statement->expression));
    ir_list *outer = divert(checker, &loop->continuing);
    ir_rvalue *repeat = check_condition(checker, statement->expression);
    loop->repeat = is_true(repeat) ? NULL : repeat;
    divert(checker, outer);
    checker->loops--;
    ir_emit(&checker->builder, loop);
}

/* ---- Switches */

static void
check_label(struct checker *checker, ir_switch *choice, ir_case *branch,
            const struct ast_statement *label)
{
    const ir_type *type = choice->selector->type;
    if (!label->expression) {
        if (!take_number(checker, choice, UINT64_MAX))
            ERROR(checker, INVALID_SWITCH, label->node.place,
                  "this switch already has a 'default'");
        branch->is_default = true;
        return;
    }
    source_place place = ast_start(label->expression);
    ir_rvalue *value = check_integer_constant(checker, label->expression, false, "a case label");
    if (is_error(value) || ir_is_error(type))
        return;
    /* Whichever of the two is converted, the bits that are compared stay the same. */
    if (value->type != type &&
        !REQUIRE(checker, FEATURE_INT_TO_UINT, place, "a label of type '%s' in a switch on '%s'",
                 value->type->keyword, type->keyword))
        return;
    value = ir_build_convert(&checker->builder, value, type->base);
    if (!take_number(checker, choice, (uint32_t)integer_value_of(checker, value)))
        ERROR_IN(checker, INVALID_SWITCH, label->expression,
                 "this switch already has a case with this value");
    ir_append(&branch->labels, value);
}

/* GLSL 4.60, 6.2 */
static void
check_cases(struct checker *checker, ir_switch *choice, struct ast_statement *first)
{
    ir_list unreachable = {0};
    ir_list *outer = divert(checker, &unreachable);
    const struct ast_statement *previous = NULL;
    if (first && first->kind != AST_CASE && first->kind != AST_BROKEN)
        ERROR(checker, INVALID_SWITCH, first->node.place,
              "a switch must start with 'case' or 'default'");
    AST_FOR_EACH (ast_statement, statement, first) {
        if (statement->kind == AST_CASE && !(previous && previous->kind == AST_CASE)) {
            ir_append(&choice->cases, ir_case_new(checker->arena, statement->node.place));
            divert(checker, &ir_as_case(choice->cases.last)->body);
        }
        if (statement->kind == AST_CASE)
            check_label(checker, choice, ir_as_case(choice->cases.last), statement);
        else
            check_statement(checker, statement);
        previous = statement;
    }
    divert(checker, outer);
    /* The rule was dropped for a few versions, and then came back. */
    unsigned version = checker->language->version;
    bool was_dropped = (version == 310 && !is_gl_es(checker)) || version == 440 || version == 450;
    if (previous && previous->kind == AST_CASE && !checker->has_lost_code)
        (was_dropped ? report_warning : report_error)(
            checker->diagnostics, CODE_INVALID_SWITCH, previous->node.place,
            "the last label of a switch needs a statement after it");
}

static void
check_switch(struct checker *checker, struct ast_statement *statement)
{
    ir_switch *choice = ir_switch_new(checker->arena, statement->node.place);
    choice->hints = check_attributes(checker, statement);
    choice->selector = promote(checker, check_value(checker, statement->expression));
    if (!ir_is_int_or_uint(choice->selector->type) && !is_error(choice->selector))
        choice->selector = FAIL_IN(checker, TYPE_MISMATCH, statement->expression,
                                   "a switch needs an int or a uint, not %s",
                                   A_TYPE(checker, choice->selector->type));
    checker->switches++;
    enter_scope(checker, statement->body->node.place);
    check_cases(checker, choice, statement->body->body);
    leave_scope(checker);
    checker->switches--;
    ir_emit(&checker->builder, choice);
}

/* ---- Jumps, and the other statements of one word */

static ir_rvalue *
check_returned(struct checker *checker, struct ast_expression *expression)
{
    const ir_function *function = checker->function;
    if (function->return_type == &ir_void_type) {
        check_expression(checker, expression);
        return FAIL_IN(checker, INVALID_RETURN, expression,
                       "'%s' is void, so it cannot return a value", function->name);
    }
    ir_rvalue *value = check_value(checker, expression);
    const ir_type *type = value->type;
    ir_rvalue *converted = try_to_convert(checker, value, function->return_type);
    /* In GLSL ES, GL_EXT_shader_implicit_conversions brings this along with the conversions. */
    if (converted && converted->type != type && !is_error(converted) && is_gl(checker) &&
        !checker->language->is_es)
        (void)REQUIRE(checker, FEATURE_PACK_420, ast_start(expression),
                      "an implicit conversion of a result");
    return converted ? converted
                     : report_mismatch(
                           checker, value, function->return_type, expression,
                           arena_format(checker->arena, "the result of '%s'", function->name));
}

/* GLSL 4.60, 4.9: a precise result is worked out as if it were assigned to a precise variable. */
static ir_rvalue *
make_precise(struct checker *checker, ir_rvalue *value)
{
    if (is_error(value) || !map_get(&checker->precise_results, checker->function, 0).number)
        return value;
    value = ir_spill(builder_at(checker, value->base.place), value);
    ir_variable_of(value)->qualifiers.flags |= IR_FLAG_PRECISE;
    return value;
}

/* GLSL 4.60, 6.4 */
static void
check_return(struct checker *checker, struct ast_statement *statement)
{
    const ir_function *function = checker->function;
    ir_return *jump = ir_return_new(checker->arena, statement->node.place);
    if (statement->expression)
        jump->value = make_precise(checker, check_returned(checker, statement->expression));
    else if (function->return_type != &ir_void_type && !ir_is_error(function->return_type))
        ERROR(checker, INVALID_RETURN, statement->node.place, "'%s' must return %s", function->name,
              A_TYPE(checker, function->return_type));
    checker->has_returned = true;
    ir_emit(&checker->builder, jump);
}

/* Its keyword's row names the node. */
static void
check_bare_statement(struct checker *checker, const struct ast_statement *statement)
{
    const struct keyword *keyword = statement->keyword->meaning;
    ir_kind kind = keyword->value;
    source_place place = statement->node.place;
    if (keyword->value >= IR_KIND_COUNT) {
        const ir_intrinsic_info *info = &ir_intrinsic_infos[keyword->value - IR_KIND_COUNT];
        require_stages(checker, ir_intrinsic_stages(info), place, keyword->name);
        ir_emit_intrinsic(builder_at(checker, place), info, &ir_void_type, (ir_list){0});
        return;
    }
    if (kind == IR_BREAK && !checker->loops && !checker->switches)
        ERROR(checker, MISPLACED_STATEMENT, place, "'break' must be in a loop or a switch");
    if (kind == IR_CONTINUE && !checker->loops)
        ERROR(checker, MISPLACED_STATEMENT, place, "'continue' must be in a loop");
    if (ir_kind_infos[kind].is_fragment_only)
        require_stages(checker, IN_FRAGMENT, place, keyword->name);
    ir_emit(&checker->builder, ir_bare_statement_new(checker->arena, kind, place));
}

/* `int;` and `int, i;` are declarations (GLSL 4.60, 9: init_declarator_list), but parse as this. */
static void
check_expression_statement(struct checker *checker, struct ast_expression *expression)
{
    if (!expression)
        return;
    const struct ast_expression *first = expression;
    while (ast_is_sequence(first))
        first = first->left;
    struct ast_declaration *declaration =
        names_type(checker, first)
            ? ast_sequence_as_declaration(checker->job->syntax_arena, expression)
            : NULL;
    if (declaration)
        check_variables(checker, declaration);
    else
        check_effects(checker, expression);
}

static void
check_statement(struct checker *checker, struct ast_statement *statement)
{
    enter_nesting(checker, statement->node.place);
    if (statement->attributes && (statement->kind < AST_IF || statement->kind > AST_SWITCH)) {
        check_attributes(checker, statement);
        statement->attributes = NULL;
    }
    if (checker->outline && statement->kind != AST_COMPOUND && statement->kind != AST_FOR)
        add_landmark(checker, statement->node.place);
    switch (statement->kind) {
    case AST_EXPRESSION:
        checker->braced_expression = statement->lacks_braces ? NULL : statement->expression;
        check_expression_statement(checker, statement->expression);
        checker->braced_expression = NULL;
        break;
    case AST_DECLARATION:
        check_declaration(checker, statement->declaration);
        break;
    case AST_COMPOUND:
        check_scoped(checker, statement, checker->builder.list);
        break;
    case AST_IF:
        check_if(checker, statement);
        break;
    case AST_FOR:
        check_for(checker, statement);
        break;
    case AST_DO:
        check_do(checker, statement);
        break;
    case AST_SWITCH:
        check_switch(checker, statement);
        break;
    case AST_RETURN:
        check_return(checker, statement);
        break;
    case AST_BARE:
        check_bare_statement(checker, statement);
        break;
    case AST_BROKEN:
        check_broken(checker, statement);
        break;
    case AST_CASE:
        ERROR(checker, MISPLACED_STATEMENT, statement->node.place,
              "'%s' must stand directly in a switch", statement->keyword->text);
        break;
    }
    leave_nesting(checker);
}
