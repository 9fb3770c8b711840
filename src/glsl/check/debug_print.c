/* debugPrintfEXT(), which alone takes a string, and any number of arguments. */
#include "glsl/check/calls.h"
#include "glsl/check/expressions.h"
#include "glsl/check/statements.h"
#include "glsl/pp/literal.h"

static const char *
check_format(struct checker *checker, const struct ast_expression *call)
{
    const struct ast_expression *literal = call->right;
    if (!literal || literal->kind != AST_STRING) {
        ERROR(checker, literal ? ast_start(literal) : call->node.place,
              "debugPrintfEXT() needs a string in quotes first");
        return NULL;
    }
    const char *format =
        literal_read_string(checker->arena, literal->atom->text, literal->atom->length);
    if (!format)
        ERROR(checker, literal->node.place, "a backslash in this string starts no escape sequence");
    return format;
}

ir_rvalue *
check_debug_print(struct checker *checker, const struct ast_expression *call)
{
    ir_debug_print *print = ir_debug_print_new(checker->arena, ast_start(call));
    if (!REQUIRE(checker, FEATURE_DEBUG_PRINTF, print->base.place, "debugPrintfEXT()"))
        return ir_build_error(&checker->builder);
    print->format = check_format(checker, call);
    if (!print->format)
        return ir_build_error(&checker->builder);

    struct arguments arguments = check_arguments(checker, call->right->node.next);
    read_arguments(checker, &arguments);
    for (const struct argument *argument = arguments.items;
         argument < arguments.items + arguments.count; argument++) {
        check_whole(checker, argument->value->type, ast_start(argument->source), "printed");
        ir_append(&print->arguments, argument->value);
    }
    checker->run_time_uses++;
    ir_emit(&checker->builder, print);
    return ir_build_splat(&checker->builder, &ir_void_type, (ir_scalar){0});
}
