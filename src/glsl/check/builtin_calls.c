/* What a call of a built-in function becomes, and the rules that some of them have. */
#include "glsl/check/calls.h"
#include "glsl/check/expressions.h"
#include "glsl/check/interface.h"
#include "glsl/check/parametric.h"
#include "glsl/check/yuv.h"

/* The results of a pair go to the temporaries that stand in for the `out` arguments. */
static ir_rvalue *
call_pair(ir_builder *builder, const struct candidate *candidate, ir_rvalue **arguments)
{
    const ir_op ops[] = {candidate->builtin->op, candidate->builtin->second_op};
    unsigned count = ir_op_arity(ops[0]);
    ir_rvalue *returned = NULL;
    unsigned out = count;
    for (unsigned i = 0; i < count; i++)
        arguments[i] = ir_keep(builder, arguments[i]);
    for (size_t which = 0; which < COUNT_OF(ops); which++) {
        ir_rvalue *operands[IR_MAX_OPERANDS] = {0};
        for (unsigned i = 0; i < count; i++)
            operands[i] = ir_reuse(builder, arguments[i]);
        ir_rvalue *result = ir_build_operation(builder, ops[which], operands);
        if (ir_op_has(ops[!which], IR_TRAIT_HIGHP))
            result->precision = IR_PRECISION_HIGH;
        if (which == 0 && candidate->result != &ir_void_type) {
            returned = ir_spill(builder, result);
        } else {
            ir_base base = candidate->parameters[out].type->base;
            ir_emit_assignment(builder, arguments[out++], ir_build_convert(builder, result, base));
        }
    }
    return returned;
}

/* GLSL ES 3.20, 8.14.2: it is an input or an element of one, and no field is selected. */
static void
check_es_interpolant(struct checker *checker, const struct argument *interpolant)
{
    static const char rule[] = "in GLSL ES, the interpolant cannot have a '.' in it";
    const struct ast_expression *root = ast_root(interpolant->source);
    bool is_in_block = ir_is_block(ir_without_arrays(ir_variable_of(interpolant->value)->type));
    if (root->kind == AST_NAME)
        return;
    if (root->kind != AST_FIELD)
        TOLERATE(checker, INVALID_ARGUMENT, ast_start(root),
                 "in GLSL ES, the interpolant must be an input as it stands");
    else if (is_in_block || root->is_swizzle)
        TOLERATE(checker, INVALID_ARGUMENT, root->node.place, "%s", rule);
    else /* glslc refuses a struct's member too */
        (is_gl(checker) ? report_error : report_warning)(
            checker->diagnostics, CODE_INVALID_ARGUMENT, root->node.place, "%s", rule);
}

/*
 * GLSL 4.60, 8.14.2. Only a whole vector has a place to be interpolated from, so components are
 * picked afterwards.
 */
static ir_rvalue *
call_interpolation(struct checker *checker, ir_op op, ir_rvalue **operands,
                   const struct argument *first)
{
    ir_builder *builder = &checker->builder;
    ir_rvalue *selection = operands[0], *vector = ir_selected_from(selection);
    if (!ir_variable_of(selection) || ir_variable_of(selection)->mode != IR_MODE_INPUT)
        return FAIL_IN(checker, INVALID_ARGUMENT, first->source,
                       "only an input can be interpolated");
    if (ir_variable_of(selection)->qualifiers.flags & IR_FLAG_PER_VERTEX)
        return FAIL_IN(checker, INVALID_ARGUMENT, first->source,
                       "an input with a value for each vertex cannot be interpolated");
    if (first->source->is_swizzle && (ir_as_swizzle(selection) || is_gl(checker)) &&
        !language_since(checker->language, 440, UINT16_MAX))
        return FAIL(checker, INVALID_ARGUMENT, first->source->node.place,
                    "in this version, interpolate the whole input and swizzle the result");
    if (checker->language->is_es)
        check_es_interpolant(checker, first);
    if (!vector || !(vector->type->class_bits & IR_GENTYPES))
        return ir_build_operation(builder, op, operands);
    operands[0] = vector;
    ir_rvalue *whole = ir_build_operation(builder, op, operands);
    const ir_swizzle *swizzle = ir_as_swizzle(selection);
    return swizzle ? ir_build_swizzle(builder, whole, swizzle->components, swizzle->count)
                   : ir_build_index(builder, whole, ir_as_dereference_array(selection)->index);
}

static ir_rvalue *
use_builtin(struct checker *checker, const char *name, source_place place)
{
    struct ast_expression use = {
        .node.place = place, .kind = AST_NAME, .atom = atom_of(checker->atoms, name)};
    return check_expression(checker, &use);
}

static ir_rvalue *
call_ftransform(struct checker *checker, source_place place)
{
    ir_rvalue *matrix = use_builtin(checker, "gl_ModelViewProjectionMatrix", place);
    ir_rvalue *vertex = use_builtin(checker, "gl_Vertex", place);
    return is_error(matrix) || is_error(vertex)
               ? ir_build_error(&checker->builder)
               : IR_BUILD(builder_at(checker, place), MATRIX_MUL, matrix, vertex);
}

/* GLSL 4.40 defines the result as 0, which is what drivers had always given. */
static ir_rvalue *
call_noise(struct checker *checker, const ir_type *type, source_place place)
{
    checker->run_time_uses++;
    return ir_build_number(builder_at(checker, place), type, 0);
}

/* Many drivers have GL_AMD_shader_trinary_minmax for GLSL, and not its twin for SPIR-V. */
static ir_rvalue *
call_expanded(ir_builder *builder, ir_op op, const ir_type *type, ir_rvalue **operands)
{
    for (unsigned i = 0; i < ir_op_arity(op); i++)
        operands[i] = ir_keep(builder, operands[i]);
    return ir_expand(builder, op, type, operands);
}

/* GL_EXT_float_e4m3 and _e5m2, chapter 8. As in glslc, the value may be an integer too. */
static ir_rvalue *
call_conversion(struct checker *checker, const struct builtin *row,
                const struct argument *arguments, source_place place)
{
    ir_rvalue *target = arguments[0].value, *value = arguments[1].value;
    if (ir_is_cooperative(value->type)) {
        value =
            convert_cooperative(checker, IR_OP_COOPERATIVE_SATURATE, value, target->type, place);
        ir_emit_assignment(&checker->builder, target, value);
        return NULL;
    }
    if (!ir_operation_type(row->op, &value->type, target->type))
        return FAIL(checker, INVALID_ARGUMENT, place,
                    "%s() makes 8-bit floats from as many numbers of another type, not %s from %s",
                    builtin_name(row), A_TYPE(checker, target->type), A_TYPE(checker, value->type));
    ir_builder *builder = builder_at(checker, place);
    if (ir_is_only_stored(checker->shader, value->type))
        value = ir_build_convert(builder, value, ir_base_of_32_bits(value->type->base));
    ir_emit_assignment(builder, target, ir_build_typed(builder, row->op, target->type, &value));
    return NULL;
}

ir_rvalue *
call_builtin(struct checker *checker, const struct candidate *candidate,
             const struct arguments *arguments, source_place place)
{
    const struct builtin *row = candidate->builtin;
    checker->run_time_uses += is_glsl_110(checker); /* where no call is a constant expression */
    if (candidate->stages == WITH_DERIVATIVES)
        require_derivative_group(checker, place, "this call");
    if (row->form == BUILTIN_INTRINSIC)
        return call_intrinsic(checker, candidate, arguments, place);
    if (is_texture_function(row))
        return call_texture_function(checker, candidate, arguments, place);
    if (row->form == BUILTIN_FTRANSFORM)
        return call_ftransform(checker, place);
    if (row->form == BUILTIN_NOISE)
        return call_noise(checker, candidate->result, place);
    if (row->form == BUILTIN_CONVERSION)
        return call_conversion(checker, row, arguments->items, place);
    ir_builder *builder = builder_at(checker, place);
    ir_rvalue *operands[IR_MAX_OPERANDS] = {0};
    for (uint32_t i = 0; i < arguments->count; i++)
        operands[row->form == BUILTIN_REVERSED ? arguments->count - 1 - i : i] =
            arguments->items[i].value;
    if (row->form == BUILTIN_TO_YUV || row->form == BUILTIN_TO_RGB)
        return call_yuv_conversion(builder, row->form == BUILTIN_TO_YUV, operands[0], operands[1]);
    if (row->form == BUILTIN_PAIR)
        return call_pair(builder, candidate, operands);
    if (row->feature == FEATURE_TRINARY && !language_is_for_glslc(checker->language))
        return call_expanded(builder, row->op, candidate->result, operands);
    if (ir_op_interpolates(row->op))
        return call_interpolation(checker, row->op, operands, arguments->items);
    if (operands[0] && needs_32_bits(row->op, operands[0]->type))
        return call_at_32_bits(builder, row->op, candidate->result, operands);
    return ir_build_typed(builder, row->op, candidate->result, operands);
}
