/*
 * Calls of intrinsics. The row's signature says which arguments must be constants or places, and
 * its traits which further rules hold; what is left is to put the arguments into the node.
 */
#include "glsl/check/calls.h"
#include "glsl/check/expressions.h"
#include "glsl/check/rays.h"
#include "ir/constant_operands.h"
#include "ir/ordering.h"
#include "ir/rays.h"

/* ---- Scopes and semantics: GL_KHR_memory_scope_semantics */

static bool
check_bits(struct checker *checker, const struct argument *argument, uint64_t allowed,
           const char *prefix, ir_scalar *sum)
{
    const ir_constant *constant = ir_as_constant(argument->value);
    if (!constant || constant->values[0].u & ~allowed) {
        ERROR_IN(checker, INVALID_ARGUMENT, argument->source,
                 "this must be a constant that is made of %s... values", prefix);
        return false;
    }
    sum->u |= constant->values[0].u;
    return true;
}

static bool
check_scope(struct checker *checker, const struct argument *argument, ir_scalar *scope)
{
    return check_bits(checker, argument, UINT8_MAX, "gl_Scope", scope);
}

static bool
check_semantics(struct checker *checker, const struct argument *pair, ir_scalar *semantics)
{
    return check_bits(checker, &pair[0], IR_ANY_STORAGE, "gl_StorageSemantics", semantics) &&
           check_bits(checker, &pair[1], IR_ANY_SEMANTICS, "gl_Semantics", semantics);
}

/* NULL after an error. */
static const ir_scalar *
check_ordering(struct checker *checker, ir_intrinsic_id id, const struct argument *argument)
{
    ir_scalar *ordering = ARENA_ARRAY(checker->arena, ir_scalar, 3);
    source_place place = ast_start(argument->source);
    if (ir_has_execution_scope(id) &&
        !check_scope(checker, argument++, &ordering[IR_ORDERING_OTHER]))
        return NULL;
    if (!check_scope(checker, argument, &ordering[IR_ORDERING_SCOPE]) ||
        !check_semantics(checker, argument + 1, &ordering[IR_ORDERING_SEMANTICS]) ||
        (id == INTRINSIC_ORDERED_COMPARE_SWAP &&
         !check_semantics(checker, argument + 3, &ordering[IR_ORDERING_OTHER])))
        return NULL;
    const char *fault = ir_ordering_fault(id, ordering);
    if (fault)
        ERROR(checker, INVALID_ARGUMENT, place, "%s", fault);
    return fault ? NULL : ordering;
}

/* ---- The other operands */

/* GLSL 4.60, 8.11 */
static bool
check_place(struct checker *checker, const ir_intrinsic_info *info, const struct argument *place)
{
    const ir_variable *variable = ir_variable_of(place->value);
    if (ir_is_opaque(place->value->type))
        return true;
    if (ir_as_swizzle(place->value) && ir_as_swizzle(place->value)->count > 1)
        variable = NULL;
    if (variable && ir_takes_place_in(info, variable->mode))
        return (info->traits & NEVER_WRITES_PLACE ||
                check_writable(checker, place->value, place->source)) &&
               (info->traits & NEVER_READS_PLACE ||
                !is_error(check_readable_in_place(checker, place->value, place->source)));
    ERROR_IN(checker, INVALID_ARGUMENT, place->source,
             "%s works only on a buffer or on shared memory",
             info->traits & IS_ATOMIC ? "an atomic" : "this function");
    return false;
}

static bool
check_constant_operand(struct checker *checker, const ir_intrinsic_info *info,
                       struct argument *argument)
{
    ir_rvalue *leaf = as_constant_leaf(checker, argument->value);
    if (leaf)
        argument->value = leaf;
    const char *fault = ir_constant_operand_fault(info, argument->value);
    /* GL leaves this to the linker. */
    if (!fault && info->constraint == A_STREAM && !is_gl(checker) &&
        ir_as_constant(argument->value)->values[0].u >= LIMIT_OF(checker, MaxVertexStreams))
        fault = arena_format(checker->arena, "the stream must be a constant from 0 to %d",
                             (int)LIMIT_OF(checker, MaxVertexStreams) - 1);
    if (fault)
        ERROR_IN(checker, INVALID_ARGUMENT, argument->source, "%s", fault);
    return !fault && (!ir_takes_ray_data(info) || check_ray_data_location(checker, info, argument));
}

/* For a call that every invocation must reach, and only once. */
static bool
check_always_reached(struct checker *checker, const char *name, source_place place)
{
    bool is_in_main = checker->function && string_equals(checker->function->name, "main");
    if (is_in_main && !checker->loops && !checker->switches && !checker->branches &&
        !checker->has_returned)
        return true;
    ERROR(checker, MISPLACED_STATEMENT, place,
          "in this stage, %s() must be in main(), outside control flow and before any return",
          name);
    return false;
}

/* GL_ARB_fragment_shader_interlock: once each, and in that order. */
static void
check_interlock(struct checker *checker, const struct builtin *row, source_place place)
{
    bool is_end = row->op == INTRINSIC_END_INTERLOCK;
    source_place *call = is_end ? &checker->interlock_end : &checker->interlock_begin;
    if (check_always_reached(checker, builtin_name(row), place)) {
        if (*call)
            ERROR(checker, MISPLACED_STATEMENT, place, "%s() can only be called once",
                  builtin_name(row));
        else if (is_end && !checker->interlock_begin)
            ERROR(checker, MISPLACED_STATEMENT, place,
                  "%s() needs beginInvocationInterlockARB() before it", builtin_name(row));
    }
    *call = place;
}

void
check_interlock_has_ended(struct checker *checker)
{
    if (checker->interlock_begin && !checker->interlock_end && !checker->has_lost_code)
        ERROR(checker, MISPLACED_STATEMENT, checker->interlock_begin,
              "beginInvocationInterlockARB() needs endInvocationInterlockARB() after it");
}

/* Were these overloads just missing, the call would go to one for another type. */
static void
check_sized_subgroup_operand(struct checker *checker, const struct candidate *candidate,
                             source_place place)
{
    const char *name = builtin_name(candidate->builtin);
    const ir_type *type = candidate->count > 0 ? candidate->parameters->type : &ir_void_type;
    enum feature feature = type->class_bits & IR_INTEGERS_64   ? FEATURE_SUBGROUP_INT64
                           : type->class_bits & IR_INTEGERS_16 ? FEATURE_SUBGROUP_INT16
                           : type->class_bits & IR_INTEGERS_8  ? FEATURE_SUBGROUP_INT8
                           : type->class_bits & IR_FLOAT16S    ? FEATURE_SUBGROUP_FLOAT16
                                                               : FEATURE_ALWAYS;
    if (feature != FEATURE_ALWAYS && string_starts_with(name, "subgroup"))
        (void)REQUIRE(checker, feature, place, "%s() of %s", name, A_TYPE(checker, type));
}

ir_rvalue *
emit_intrinsic(struct checker *checker, const struct candidate *candidate,
               const struct arguments *arguments, ir_list operands)
{
    const ir_intrinsic_info *info = intrinsic_of(candidate->builtin);
    if (candidate->ordering_count) {
        info = ir_ordered_form(info);
        const ir_scalar *ordering = check_ordering(
            checker, info->id, &arguments->items[arguments->count - candidate->ordering_count]);
        if (!ordering)
            return ir_build_error(&checker->builder);
        if (ir_ordering_needs_vulkan_model(info->id, ordering))
            ir_set_property(checker->shader, IR_PROPERTY_VULKAN_MEMORY_MODEL, 1);
        ir_append(&operands,
                  ir_build_constant(&checker->builder, ir_vector_type(IR_BASE_UINT, 3), ordering));
    }
    return ir_emit_intrinsic(&checker->builder, info, candidate->result, operands);
}

/* GL_AMD_shader_explicit_vertex_parameter, 8.13.2. Components are picked from the whole vector. */
static ir_rvalue *
call_at_vertex(struct checker *checker, const ir_intrinsic_info *info, struct argument *arguments,
               source_place place)
{
    const ir_swizzle *swizzle = ir_as_swizzle(arguments[0].value);
    ir_rvalue *input = swizzle ? swizzle->value : arguments[0].value;
    if (!ir_variable_of(input) || !(ir_flags_of(input) & IR_FLAG_EXPLICIT_INTERPOLATION))
        return FAIL_IN(checker, INVALID_ARGUMENT, arguments[0].source,
                       "this must be an input that is '__explicitInterpAMD'");
    if (!check_constant_operand(checker, info, &arguments[1]))
        return ir_build_error(&checker->builder);
    ir_builder *builder = builder_at(checker, place);
    ir_list operands = {0};
    ir_append(&operands, input);
    ir_append(&operands, arguments[1].value);
    ir_rvalue *whole = ir_emit_intrinsic(builder, info, input->type, operands);
    return swizzle ? ir_build_swizzle(builder, whole, swizzle->components, swizzle->count) : whole;
}

ir_rvalue *
call_intrinsic(struct checker *checker, const struct candidate *candidate,
               const struct arguments *arguments, source_place place)
{
    const ir_intrinsic_info *info = intrinsic_of(candidate->builtin);
    checker->run_time_uses++;
    /* GLSL 4.60, 8.16 */
    if (info->id == INTRINSIC_BARRIER && in_stages(checker, IN_TESS_CONTROL))
        check_always_reached(checker, builtin_name(candidate->builtin), place);
    if (info->traits & IS_INTERLOCK)
        check_interlock(checker, candidate->builtin, place);
    if (info->id == INTRINSIC_AT_VERTEX)
        return call_at_vertex(checker, info, arguments->items, place);
    if (info->traits & (TAKES_WEIGHTS | MATCHES_BLOCKS))
        set_property_at(checker, IR_PROPERTY_IMAGE_PROCESSING, place);
    check_sized_subgroup_operand(checker, candidate, place);
    /* GL_EXT_shader_quad_control, 8.18 */
    if (candidate->builtin->feature == FEATURE_QUAD_CONTROL)
        (void)REQUIRE(checker, FEATURE_SUBGROUP_VOTE, place, "%s()",
                      builtin_name(candidate->builtin));
    ir_list operands = {0};
    for (uint32_t i = 0; i < arguments->count - candidate->ordering_count; i++) {
        struct argument *argument = &arguments->items[i];
        ir_passing passing = ir_passing_of(info->signature.operands[i]);
        if ((passing == IR_PASS_PLACE && !check_place(checker, info, argument)) ||
            (passing == IR_PASS_CONSTANT && !check_constant_operand(checker, info, argument)))
            return ir_build_error(&checker->builder);
        ir_append(&operands, argument->value);
    }
    ir_builder *builder = builder_at(checker, place);
    ir_rvalue *result = emit_intrinsic(checker, candidate, arguments, operands);
    /* GLSL 4.60, 8.10: alone among the atomics, this one gives the new value. */
    return info->id == INTRINSIC_COUNTER_DECREMENT
               ? IR_BUILD(builder, SUB, result, ir_build_number(builder, result->type, 1))
               : result;
}
