/* What a call of a built-in function becomes, and the rules that some of them have. */
#include "glsl/builtin_functions.h"
#include "ir/constant_operands.h"

/* The results of a pair go to the temporaries that stand in for the `out` arguments. */
static ir_rvalue *
call_pair(ir_builder *builder, const struct signature *signature, ir_rvalue **arguments)
{
    const ir_op ops[] = {signature->builtin->op, signature->builtin->second_op};
    unsigned count = ir_op_infos[ops[0]].operand_count;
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
        if (which == 0 && signature->result != &ir_void_type) {
            returned = ir_spill(builder, result);
        } else {
            ir_base base = parameters_in(signature)[out].type->base;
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
        TOLERATE(ast_start(root), "in GLSL ES, the interpolant must be an input as it stands");
    else if (is_in_block || root->is_swizzle)
        TOLERATE(root->node.place, "%s", rule);
    else /* glslc refuses a struct's member too */
        (is_gl(checker) ? report_error : report_warning)(checker->diagnostics, root->node.place,
                                                         "%s", rule);
}

/* Only a whole vector has a place to be interpolated from, so components are picked afterwards. */
static ir_rvalue *
call_interpolation(struct checker *checker, ir_op op, ir_rvalue **operands,
                   const struct argument *first)
{
    ir_builder *builder = &checker->builder;
    ir_rvalue *selection = operands[0], *vector = ir_selected_from(selection);
    if (!ir_variable_of(selection) || ir_variable_of(selection)->mode != IR_MODE_INPUT)
        return FAIL(ast_start(first->source), "only an input can be interpolated");
    if (first->source->is_swizzle && (ir_as_swizzle(selection) || is_gl(checker)) &&
        !language_since(checker->language, 440, UINT16_MAX))
        return FAIL(first->source->node.place,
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

static bool
check_atomic_place(struct checker *checker, ir_op op, const struct argument *place)
{
    const ir_variable *variable = ir_variable_of(place->value);
    if (ir_is_counter(place->value->type))
        return true;
    if (variable && ir_mode_has(variable->mode, MODE_COMMON))
        return (op == IR_OP_ORDERED_LOAD || check_writable(checker, place->value, place->source)) &&
               (op == IR_OP_ORDERED_STORE ||
                !is_error(check_readable_in_place(checker, place->value, place->source)));
    ERROR(ast_start(place->source), "an atomic works only on a buffer or on shared memory");
    return false;
}

static bool
check_constant_operand(struct checker *checker, ir_op op, ir_rvalue **operand,
                       const struct argument *argument)
{
    ir_rvalue *leaf = as_constant_leaf(checker, *operand);
    if (leaf)
        *operand = leaf;
    const char *fault = ir_constant_operand_fault(op, *operand);
    bool names_stream = op == IR_OP_EMIT_STREAM_VERTEX || op == IR_OP_END_STREAM_PRIMITIVE;
    /* GL leaves this to the linker. */
    if (!fault && names_stream && !is_gl(checker) &&
        ir_as_constant(*operand)->values[0].u >= LIMIT_OF(MaxVertexStreams))
        fault = arena_format(checker->arena, "the stream must be a constant from 0 to %d",
                             (int)LIMIT_OF(MaxVertexStreams) - 1);
    if (fault)
        ERROR(ast_start(argument->source), "%s", fault);
    return !fault;
}

/* For a call that every invocation must reach, and only once. */
static bool
check_always_reached(struct checker *checker, const char *name, source_place place)
{
    bool is_in_main = checker->function && string_equals(checker->function->name, "main");
    if (is_in_main && !checker->loops && !checker->switches && !checker->branches &&
        !checker->has_returned)
        return true;
    ERROR(place,
          "in this stage, %s() must be in main(), outside control flow and before any return",
          name);
    return false;
}

static void
check_interlock(struct checker *checker, const struct builtin *row, source_place place)
{
    bool is_end = row->op == IR_OP_END_INTERLOCK;
    source_place *call = is_end ? &checker->interlock_end : &checker->interlock_begin;
    if (check_always_reached(checker, row->name, place)) {
        if (*call)
            ERROR(place, "%s() can only be called once", row->name);
        else if (is_end && !checker->interlock_begin)
            ERROR(place, "%s() needs beginInvocationInterlockARB() before it", row->name);
    }
    *call = place;
}

void
check_interlock_has_ended(struct checker *checker)
{
    if (checker->interlock_begin && !checker->interlock_end && !checker->has_lost_code)
        ERROR(checker->interlock_begin,
              "beginInvocationInterlockARB() needs endInvocationInterlockARB() after it");
}

/* Were these overloads just missing, the call would go to one for another type. */
static void
check_sized_subgroup_operand(struct checker *checker, const struct signature *signature,
                             source_place place)
{
    const char *name = signature->builtin->name;
    const ir_type *type = signature->count > 0 ? parameters_in(signature)->type : &ir_void_type;
    enum feature feature = type->class_bits & IR_INTEGERS_64   ? FEATURE_SUBGROUP_INT64
                           : type->class_bits & IR_INTEGERS_16 ? FEATURE_SUBGROUP_INT16
                           : type->class_bits & IR_INTEGERS_8  ? FEATURE_SUBGROUP_INT8
                           : type->class_bits & IR_FLOAT16S    ? FEATURE_SUBGROUP_FLOAT16
                                                               : FEATURE_ALWAYS;
    if (feature != FEATURE_ALWAYS && string_starts_with(name, "subgroup"))
        (void)REQUIRE(feature, place, "%s() of %s", name, A_TYPE(type));
}

static ir_rvalue *
call_intrinsic(struct checker *checker, const struct signature *signature, ir_rvalue **operands,
               const struct arguments *arguments, source_place place)
{
    ir_op op = signature->builtin->op;
    const struct argument *first = arguments->items;
    checker->run_time_uses++;
    if (op == IR_OP_BARRIER && in_stages(checker, IN_TESS_CONTROL))
        check_always_reached(checker, signature->builtin->name, place);
    if (op == IR_OP_BEGIN_INTERLOCK || op == IR_OP_END_INTERLOCK)
        check_interlock(checker, signature->builtin, place);
    check_sized_subgroup_operand(checker, signature, place);
    uint32_t last = signature->count - 1;
    if (!apply_ordering(checker, signature, arguments, &op, operands) ||
        (ir_op_has(op, IR_TRAIT_ATOMIC) && !check_atomic_place(checker, op, first)) ||
        (ir_op_has(op, IR_TRAIT_CONSTANT_LAST) && !signature->ordering_count &&
         !check_constant_operand(checker, op, &operands[last], &first[last])))
        return ir_build_error(&checker->builder);
    ir_builder *builder = builder_at(checker, place);
    ir_rvalue *result = ir_emit_intrinsic(builder, op, signature->result, operands);
    /* Alone among the atomics, this one gives the new value. */
    return op == IR_OP_COUNTER_DECREMENT
               ? IR_BUILD(builder, SUB, result, ir_build_number(builder, result->type, 1))
               : result;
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

ir_rvalue *
call_builtin(struct checker *checker, const struct signature *signature,
             const struct arguments *arguments, source_place place)
{
    const struct builtin *row = signature->builtin;
    checker->run_time_uses += is_glsl_110(checker); /* where no call is a constant expression */
    if (row->form >= BUILTIN_TEXTURE)
        return call_texture_function(checker, signature, arguments, place);
    if (row->form == BUILTIN_FTRANSFORM)
        return call_ftransform(checker, place);
    if (row->form == BUILTIN_NOISE)
        return call_noise(checker, signature->result, place);
    ir_builder *builder = builder_at(checker, place);
    ir_rvalue *operands[MOST_BUILTIN_PARAMETERS] = {0};
    for (uint32_t i = 0; i < arguments->count; i++)
        operands[row->form == BUILTIN_REVERSED ? arguments->count - 1 - i : i] =
            arguments->items[i].value;
    if (row->form == BUILTIN_PAIR)
        return call_pair(builder, signature, operands);
    if (ir_op_has(row->op, IR_TRAIT_EFFECT))
        return call_intrinsic(checker, signature, operands, arguments, place);
    if (ir_op_has(row->op, IR_TRAIT_ADDRESSES))
        return call_interpolation(checker, row->op, operands, arguments->items);
    if (operands[0] && needs_32_bits(row->op, operands[0]->type))
        return call_at_32_bits(builder, row->op, signature->result, operands);
    return ir_build_typed(builder, row->op, signature->result, operands);
}
