/* What extensions add to atomics and barriers: more kinds of number, scopes and semantics. */
#include "glsl/builtin_functions.h"
#include "ir/ordering.h"

enum feature
atomic_feature(const struct checker *checker, ir_base base, enum feature of_row)
{
    if (!HAS(of_row))
        return of_row;
    if (BIT(base) & IR_REALS)
        return FEATURE_FLOAT_ATOMICS;
    return BIT(base) & IR_INTEGERS_64 ? FEATURE_INT64_ATOMICS : of_row;
}

static ir_op
ordered_form(ir_op op)
{
    return ir_op_has(op, IR_TRAIT_ORDERED) ? op : op + 1;
}

bool
offer_ordered(struct resolution *resolution, struct signature *signature, ir_op op)
{
    const struct checker *checker = resolution->checker;
    if (!ir_op_has(op, IR_TRAIT_ORDERED) && offer_signature(resolution, signature))
        return true;
    op = ordered_form(op);
    /* A scope, and then a pair of storage and semantics. */
    signature->ordering_count = op == IR_OP_ORDERED_COMPARE_SWAP ? 5
                                : op == IR_OP_ORDERED_BARRIER    ? 4
                                                                 : 3;
    for (unsigned i = 0; i < signature->ordering_count; i++)
        signature->builtin_parameters[signature->count++] =
            (struct parameter){.type = ir_scalar_type(IR_BASE_INT)};
    if (HAS(signature->feature))
        signature->feature = FEATURE_MEMORY_SCOPES;
    return offer_signature(resolution, signature);
}

static bool
check_bits(struct checker *checker, const struct argument *argument, uint64_t allowed,
           const char *prefix, ir_scalar *sum)
{
    const ir_constant *constant = ir_as_constant(argument->value);
    if (!constant || constant->values[0].u & ~allowed) {
        ERROR(ast_start(argument->source), "this must be a constant that is made of %s... values",
              prefix);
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
check_ordering(struct checker *checker, ir_op op, const struct argument *argument)
{
    ir_scalar *ordering = ARENA_ARRAY(checker->arena, ir_scalar, 3);
    source_place place = ast_start(argument->source);
    if (op == IR_OP_ORDERED_BARRIER &&
        !check_scope(checker, argument++, &ordering[IR_ORDERING_OTHER]))
        return NULL;
    if (!check_scope(checker, argument, &ordering[IR_ORDERING_SCOPE]) ||
        !check_semantics(checker, argument + 1, &ordering[IR_ORDERING_SEMANTICS]) ||
        (op == IR_OP_ORDERED_COMPARE_SWAP &&
         !check_semantics(checker, argument + 3, &ordering[IR_ORDERING_OTHER])))
        return NULL;
    const char *fault = ir_ordering_fault(op, ordering);
    if (fault)
        ERROR(place, "%s", fault);
    return fault ? NULL : ordering;
}

bool
apply_ordering(struct checker *checker, const struct signature *signature,
               const struct arguments *arguments, ir_op *op, ir_rvalue **operands)
{
    if (!signature->ordering_count)
        return true;
    *op = ordered_form(*op);
    const ir_scalar *ordering = check_ordering(
        checker, *op, &arguments->items[arguments->count - signature->ordering_count]);
    if (!ordering)
        return false;
    if (ir_ordering_needs_vulkan_model(*op, ordering))
        ir_set_property(checker->shader, IR_PROPERTY_VULKAN_MEMORY_MODEL, 1);
    operands[ir_op_infos[*op].operand_count - 1] =
        ir_build_constant(&checker->builder, ir_vector_type(IR_BASE_UINT, 3), ordering);
    return true;
}
