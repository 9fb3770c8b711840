/* debugPrintfEXT() and abortEXT(), which alone take a string, and any number of arguments. */
#include "glsl/check/calls.h"
#include "glsl/check/expressions.h"
#include "glsl/check/statements.h"
#include "glsl/pp/literal.h"
#include "ir/parametric.h"

RARE_FILE

static const char *
check_format(struct checker *checker, const struct ast_expression *call)
{
    const struct ast_expression *literal = call->right;
    if (!literal || literal->kind != AST_STRING) {
        ERROR(checker, INVALID_ARGUMENT, literal ? ast_start(literal) : call->node.place,
              "%s() needs a string in quotes first", call->left->atom->text);
        return NULL;
    }
    const char *format =
        literal_read_string(checker->arena, literal->atom->text, literal->atom->length);
    if (!format)
        ERROR(checker, INVALID_LITERAL, literal->node.place,
              "a backslash in this string starts no escape sequence");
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

/* Four bytes to a word, as SPIR-V has a string. */
static ir_rvalue *
build_format(struct checker *checker, const char *format)
{
    uint32_t length = (uint32_t)strlen(format), count = length / 4 + 1;
    ir_scalar *words = ARENA_ARRAY(checker->arena, ir_scalar, count);
    for (uint32_t i = 0; i < length; i++)
        words[i / 4].u |= (uint64_t)(uint8_t)format[i] << i % 4 * 8;
    return ir_build_constant(
        &checker->builder,
        ir_array_type(&checker->shader->types, ir_scalar_type(IR_BASE_UINT), count, NULL), words);
}

/* GL_EXT_abort */
ir_rvalue *
check_abort(struct checker *checker, const struct ast_expression *call)
{
    source_place place = ast_start(call);
    if (!REQUIRE(checker, FEATURE_ABORT, place, "abortEXT()"))
        return ir_build_error(&checker->builder);
    const char *format = call->right ? check_format(checker, call) : "";
    if (!format)
        return ir_build_error(&checker->builder);

    struct arguments arguments =
        check_arguments(checker, call->right ? call->right->node.next : NULL);
    read_arguments(checker, &arguments);
    ir_builder *builder = builder_at(checker, place);
    if (arguments.count >= IR_MOST_ARGUMENTS)
        return FAIL(checker, INVALID_ARGUMENT, place, "abortEXT() has too many arguments");
    ir_list operands = {0};
    ir_append(&operands, build_format(checker, format));
    for (const struct argument *argument = arguments.items;
         argument < arguments.items + arguments.count; argument++) {
        if (!is_error(argument->value) && !ir_can_be_sent(argument->value->type))
            ERROR_IN(checker, INVALID_ARGUMENT, argument->source,
                     "%s cannot be in the message of an abort",
                     A_TYPE(checker, argument->value->type));
        ir_append(&operands, argument->value);
    }
    checker->run_time_uses++;
    ir_emit_intrinsic(builder, &ir_intrinsic_infos[INTRINSIC_ABORT], &ir_void_type, operands);
    return ir_build_splat(builder, &ir_void_type, (ir_scalar){0});
}
