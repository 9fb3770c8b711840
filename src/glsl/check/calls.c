/*
 * Calls. The arguments are checked from left to right, overloads.c picks the function, and each
 * argument is then converted to its parameter. An `out` argument of another type goes through a
 * temporary.
 */
#include "glsl/check/calls.h"
#include "glsl/check/expressions.h"
#include "glsl/check/heaps.h"
#include "glsl/check/parametric.h"
#include "glsl/check/scope.h"
#include "glsl/check/statements.h"
#include "glsl/check/types.h"
#include "visitors/visitors.h"

struct arguments
make_room_for_arguments(struct checker *checker, const struct ast_expression *first)
{
    struct arguments arguments = {0};
    for (; first; first = first->node.next)
        arguments.count++;
    arguments.items =
        arena_alloc(checker->job->syntax_arena, arguments.count * sizeof *arguments.items);
    return arguments;
}

struct arguments
check_arguments(struct checker *checker, struct ast_expression *first)
{
    /* `f(void)` is a call without arguments. */
    if (first && !first->node.next && first->kind == AST_TYPE &&
        first->atom->meaning == &ir_void_type)
        first = NULL;
    struct arguments arguments = make_room_for_arguments(checker, first);
    struct argument *argument = arguments.items;
    AST_FOR_EACH (ast_expression, source, first) {
        ir_rvalue *value = check_expression(checker, source);
        arguments.has_error |= is_error(value);
        *argument++ = (struct argument){value, source, current_mark(checker)};
    }
    return arguments;
}

void
read_argument(struct checker *checker, struct arguments *arguments, struct argument *argument)
{
    argument->value =
        value_as_of(checker, check_readable_in_place(checker, argument->value, argument->source),
                    argument->mark);
    arguments->has_error |= is_error(argument->value);
}

/* From the last to the first, so that statements put in after one mark do not move another. */
void
read_arguments(struct checker *checker, struct arguments *arguments)
{
    for (uint32_t i = arguments->count; i-- > 0;)
        read_argument(checker, arguments, &arguments->items[i]);
}

/* ---- Passing */

/* A parameter that is written back gets a temporary if its argument cannot stand in for it. */
static void
pass_through_temporary(struct checker *checker, struct argument *argument,
                       const struct parameter *parameter, ir_list *after)
{
    ir_list before = {0};
    ir_builder builder = ir_builder_for(checker->shader, &before, argument->value->base.place);
    settle_all_indices(&builder, argument->value);
    ir_variable *temporary =
        ir_emit_temporary(&builder, parameter->type, argument->value->precision);
    if (parameter->passing == PASS_INOUT)
        ir_emit_assignment(&builder, ir_build_dereference(&builder, temporary),
                           ir_clone(checker->shader, argument->value));
    ir_splice(checker->builder.list, argument->mark, before);

    ir_list back = {0};
    builder.list = &back;
    ir_rvalue *result = ir_build_dereference(&builder, temporary);
    ir_emit_assignment(&builder, argument->value,
                       result->type == argument->value->type
                           ? result
                           : ir_build_convert(&builder, result, argument->value->type->base));
    ir_splice(after, NULL, back);
    argument->value = ir_build_dereference(&builder, temporary);
}

static void
pass_back(struct checker *checker, struct arguments *arguments, struct argument *argument,
          const struct parameter *parameter, bool is_builtin, ir_list *after)
{
    bool is_read_early =
        parameter->passing == PASS_INOUT && argument->mark != current_mark(checker);
    if (parameter->passing == PASS_INOUT)
        check_readable_in_place(checker, argument->value, argument->source);
    if (!check_writable(checker, argument->value, argument->source))
        arguments->has_error = true;
    else if (is_builtin || is_read_early || argument->value->type != parameter->type)
        pass_through_temporary(checker, argument, parameter, after);
    else
        place_as_of(checker, argument->value, argument->mark);
}

/*
 * GLSL 4.60, 6.1.1: arguments are copied in before the call, and out after it. Readies the
 * arguments. `after` gets what must run once the call is over.
 */
static void
pass_arguments(struct checker *checker, struct arguments *arguments,
               const struct candidate *candidate, ir_list *after)
{
    for (uint32_t i = arguments->count; i-- > 0;) {
        struct argument *argument = &arguments->items[i];
        const struct parameter *parameter = &candidate->parameters[i];
        if (parameter->passing == PASS_IN) {
            read_argument(checker, arguments, argument);
            argument->value = try_to_convert(checker, argument->value, parameter->type);
        } else if (parameter->passing == PASS_PLACE) {
            place_as_of(checker, argument->value, argument->mark);
        } else {
            pass_back(checker, arguments, argument, parameter, candidate->builtin, after);
        }
    }
}

/* ---- The shader's own functions */

/* GLSL 4.60, 4.10 and 5.4.5 */
static bool
check_opaque_argument(struct checker *checker, const struct argument *argument,
                      const ir_variable *parameter)
{
    if (!ir_variable_of(argument->value) && !ir_can_store(checker->shader, argument->value->type)) {
        ERROR_IN(
            checker, INVALID_ARGUMENT, argument->source,
            argument->value->type->kind == IR_TYPE_SAMPLER
                ? "SPIR-V cannot pass a constructed sampler to a function; pass the texture and "
                  "the sampler"
                : "SPIR-V cannot pass a constructed acceleration structure to a function; pass "
                  "its address");
        return false;
    }
    if (is_heap_block(ir_variable_of(argument->value))) {
        ERROR_IN(checker, INVALID_ARGUMENT, argument->source,
                 "of a heap block, a function can only be given one descriptor at a time");
        return false;
    }
    ir_flags may_go =
        !is_gl(checker) || language_since(checker->language, 450, 310) ? IR_FLAG_RESTRICT : 0;
    ir_flags dropped =
        ir_flags_of(argument->value) & IR_FLAGS_MEMORY & ~(parameter->qualifiers.flags | may_go);
    for (unsigned bit = 0; dropped >> bit; bit++) {
        if (dropped & IR_FLAG_AT(bit))
            ERROR_IN(checker, INVALID_ARGUMENT, argument->source,
                     "this image is '%s', so the parameter must be too", ir_flag_name(bit));
    }
    return !dropped;
}

static ir_rvalue *
emit_call(struct checker *checker, ir_function *callee, ir_rvalue *subroutine_index,
          const struct arguments *arguments, source_place place)
{
    ir_builder *builder = builder_at(checker, place);
    ir_call *call = ir_call_new(checker->arena, place);
    const ir_instruction *parameter = callee->parameters.first;
    call->callee = callee;
    checker->run_time_uses++;
    if (subroutine_index) {
        ir_append(&call->arguments, subroutine_index);
        parameter = parameter->next;
    }
    for (uint32_t i = 0; i < arguments->count; i++, parameter = parameter->next) {
        if (arguments->items[i].value->type->contains & IR_OPAQUES &&
            !check_opaque_argument(checker, &arguments->items[i], ir_as_variable(parameter)))
            return ir_build_error(builder);
        if (ir_as_variable(parameter)->qualifiers.flags & IR_FLAG_NONUNIFORM)
            mark_nonuniform(checker, arguments->items[i].value);
        ir_append(&call->arguments, arguments->items[i].value);
    }
    if (callee->return_type != &ir_void_type)
        call->result = ir_build_dereference(
            builder, ir_emit_temporary(builder, callee->return_type, callee->return_precision));
    ir_emit(builder, call);
    return call->result ? ir_reuse(builder, call->result) : NULL;
}

/* ---- Any call */

static ir_rvalue *
finish_call(struct checker *checker, const struct candidate *candidate, ir_rvalue *subroutine_index,
            struct arguments *arguments, source_place place)
{
    ir_list after = {0};
    pass_arguments(checker, arguments, candidate, &after);
    if (arguments->has_error)
        return ir_build_error(&checker->builder);

    const struct overload *own = candidate->overload;
    ir_rvalue *result = !own ? call_builtin(checker, candidate, arguments, place)
                        : own->instruction
                            ? call_instruction(checker, own, arguments, place)
                            : emit_call(checker, own->function, subroutine_index, arguments, place);
    ir_splice(checker->builder.list, current_mark(checker), after);
    checker->nonuniform_uses += candidate->overload && candidate->overload->is_nonuniform;
    return result ? result : ir_build_splat(&checker->builder, &ir_void_type, (ir_scalar){0});
}

NOINLINE static ir_rvalue *
call_function(struct checker *checker, struct atom *name, const struct overload *own,
              ir_rvalue *subroutine_index, struct arguments *arguments, source_place place)
{
    struct candidate candidate;
    if (!resolve_call(checker, name, own, arguments, place, &candidate))
        return ir_build_error(&checker->builder);
    OBSERVE(checker, call, name, &candidate, place);
    return finish_call(checker, &candidate, subroutine_index, arguments, place);
}

static ir_rvalue *
call_subroutine(struct checker *checker, const struct overload *type, struct ast_expression *call)
{
    source_place place = ast_start(call);
    checker->subroutine_to_name = ast_root(call->left);
    ir_rvalue *index = check_expression(checker, call->left);
    if (ir_is_array(index->type))
        index = FAIL(checker, INVALID_SUBROUTINE, place,
                     "only one element of an array of subroutine uniforms can be called");
    if (!is_error(index))
        index = ir_spill(builder_at(checker, place), index);

    struct arguments arguments = check_arguments(checker, call->right);
    if (is_error(index) || arguments.has_error)
        return ir_build_error(&checker->builder);
    return call_function(checker, ast_root(call->left)->atom, type, index, &arguments, place);
}

/* Where the arguments have errors, this much can still be said of a call. */
static void
check_name_of_builtin(struct checker *checker, struct atom *name, source_place place)
{
    if (!is_builtin_function_anywhere(name))
        report_unknown(checker, name, place, "function");
    else if (!name->is_in_doubt)
        (void)REQUIRE(checker, builtin_function_feature(checker->language, name), place, "'%s'",
                      name->text);
}

ir_rvalue *
check_call(struct checker *checker, struct ast_expression *call)
{
    const struct ast_expression *callee = call->left;
    /* GLSL ES 3.00, 9: function_identifier */
    if (callee->is_parenthesized && checker->language->is_es && !names_type(checker, callee))
        TOLERATE(checker, SYNTAX, ast_start(callee),
                 "the name of a function cannot stand in parentheses");
    if (callee->kind == AST_FIELD)
        return check_method(checker, call);
    if (is_gl(checker) && subroutine_type_of(checker, callee))
        return call_subroutine(checker, subroutine_type_of(checker, callee), call);
    /* Where a name that is not known is indexed and called, it was meant as a type. */
    if (names_type(checker, callee) || callee->kind == AST_INDEX)
        return check_constructor(checker, call);

    bool is_undeclared = callee->kind == AST_NAME && !callee->atom->symbol &&
                         !is_builtin_function_anywhere(callee->atom);
    ir_rvalue *special =
        !is_undeclared                            ? NULL
        : atom_is(callee->atom, "debugPrintfEXT") ? check_debug_print(checker, call)
        : atom_is(callee->atom, "abortEXT")       ? check_abort(checker, call)
                                                  : check_cooperative_call(checker, call);
    if (special)
        return special;
    struct arguments arguments = check_arguments(checker, call->right);
    if (callee->kind != AST_NAME)
        return FAIL_IN(checker, MISUSED_NAME, callee,
                       "this is not a function, so it cannot be called");
    struct atom *name = callee->atom;
    const struct symbol *symbol = find_callee(checker, name);
    if (symbol && symbol->kind != SYMBOL_FUNCTION)
        return symbol->kind == SYMBOL_ERROR ? ir_build_error(&checker->builder)
                                            : FAIL(checker, MISUSED_NAME, callee->node.place,
                                                   "'%s' is not a function here", name->text);
    if (checker->job->relaxes_errors && !symbol && is_builtin_function_anywhere(name))
        language_lend(checker->language, builtin_function_feature(checker->language, name));
    if (!arguments.has_error)
        return call_function(checker, name, symbol ? symbol->overloads : NULL, NULL, &arguments,
                             callee->node.place);
    if (!symbol)
        check_name_of_builtin(checker, name, callee->node.place);
    return ir_build_error(&checker->builder);
}
