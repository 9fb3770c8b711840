/*
 * Folding and algebra, as each operation is made. On real numbers a rule must give the same result
 * for every operand, NaN and infinity too, but for the sign of a zero. So nothing is regrouped or
 * fused, and neither x * 0.0 nor x - x nor x == x is simplified.
 */
#include "ir/builder.h"
#include "ssa/walk.h"

#include <math.h>

enum special { NOTHING, ZERO, ONE, ALL_BITS, ITSELF };

/* Of an operation x OP y. What absorbs and what equals give do not hold for reals. */
static const struct law {

    uint8_t neutral;   /* enum special: the y that gives x */
    uint8_t absorbing; /* the y that gives y */
    uint8_t of_equals; /* what x OP x gives */
    uint16_t opposite; /* ir_op: of a comparison, 0 for none */
} laws[IR_OP_COUNT] = {
    [IR_OP_ADD] = {ZERO, NOTHING, NOTHING, 0},
    [IR_OP_SUB] = {ZERO, NOTHING, ZERO, 0},
    [IR_OP_MUL] = {ONE, ZERO, NOTHING, 0},
    [IR_OP_DIV] = {ONE, NOTHING, NOTHING, 0},
    [IR_OP_MIN] = {NOTHING, NOTHING, ITSELF, 0},
    [IR_OP_MAX] = {NOTHING, NOTHING, ITSELF, 0},
    [IR_OP_BIT_AND] = {ALL_BITS, ZERO, ITSELF, 0},
    [IR_OP_BIT_OR] = {ZERO, ALL_BITS, ITSELF, 0},
    [IR_OP_BIT_XOR] = {ZERO, NOTHING, ZERO, 0},
    [IR_OP_SHL] = {ZERO, NOTHING, NOTHING, 0},
    [IR_OP_SHR] = {ZERO, NOTHING, NOTHING, 0},
    [IR_OP_AND] = {ONE, ZERO, ITSELF, 0},
    [IR_OP_OR] = {ZERO, ONE, ITSELF, 0},
    [IR_OP_EQUAL] = {NOTHING, NOTHING, ONE, IR_OP_NOT_EQUAL},
    [IR_OP_NOT_EQUAL] = {NOTHING, NOTHING, ZERO, IR_OP_EQUAL},
    [IR_OP_LESS] = {NOTHING, NOTHING, ZERO, IR_OP_GREATER_EQUAL},
    [IR_OP_LESS_EQUAL] = {NOTHING, NOTHING, ONE, IR_OP_GREATER},
    [IR_OP_GREATER] = {NOTHING, NOTHING, ZERO, IR_OP_LESS_EQUAL},
    [IR_OP_GREATER_EQUAL] = {NOTHING, NOTHING, ONE, IR_OP_LESS},
};

static ir_scalar
scalar_for(enum special special, ir_base base)
{
    return ir_scalar_convert((ir_scalar){.i = special == ALL_BITS ? -1 : special == ONE},
                             IR_BASE_INT64, base);
}

/* Whether the value is a constant with this in every component. */
static bool
is_all(const struct walk *walk, ssa_id id, enum special special)
{
    const ir_scalar *values = ssa_known(walk, id);
    if (!values || special == NOTHING)
        return false;
    ir_scalar wanted = scalar_for(special, ssa_type(walk, id)->base);
    for (uint32_t i = 0; i < ssa_type(walk, id)->components; i++) {
        if (values[i].u != wanted.u)
            return false;
    }
    return true;
}

/* A precise one has to stay as it is. */
static bool
is_operation(const struct walk *walk, ssa_id id, ir_op op)
{
    const ssa_value *value = ssa_at(walk, id);
    return value->kind == SSA_OPERATION && value->op == op && !value->is_precise;
}

/* What is undefined, such as the root of a negative number, is left to the device as at -O0. */
static bool
is_finite(const ir_constant *constant)
{
    for (uint32_t i = 0; ir_is_real(constant->base.type) && i < constant->base.type->components;
         i++) {
        if (!isfinite(constant->values[i].f))
            return false;
    }
    return true;
}

static ssa_id
fold(struct walk *walk, const struct operation *operation)
{
    unsigned count = ir_op_arity(operation->op);
    for (unsigned i = 0; i < count; i++) {
        if (!ssa_is(walk, operation->operands[i], SSA_CONSTANT))
            return 0;
    }
    ir_builder builder = ir_builder_for(walk->shader, NULL, walk->place);
    ir_rvalue *operands[IR_MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < count; i++) {
        const ssa_value *operand = ssa_at(walk, operation->operands[i]);
        operands[i] = ir_build_constant(&builder, operand->type, operand->constant);
    }
    const ir_constant *result =
        ir_as_constant(ir_fold(&builder, operation->op, operation->type, operands));
    return result && is_finite(result) ? ssa_constant(walk, operation->type, result->values) : 0;
}

static void
swap(ssa_id *operands)
{
    ssa_id first = operands[0];
    operands[0] = operands[1];
    operands[1] = first;
}

/* There the laws look for it. */
static void
put_constant_second(const struct walk *walk, ssa_id *operands)
{
    if (ssa_is(walk, operands[0], SSA_CONSTANT) &&
        ssa_type(walk, operands[0]) == ssa_type(walk, operands[1]))
        swap(operands);
}

static ssa_id
apply_laws(struct walk *walk, struct operation *operation)
{
    const struct law *law = &laws[operation->op];
    if (ir_op_has(operation->op, IR_TRAIT_COMMUTES))
        put_constant_second(walk, operation->operands);
    ssa_id x = operation->operands[0], y = operation->operands[1];
    if (is_all(walk, y, law->neutral))
        return x;
    if (ir_is_real(ssa_type(walk, x)))
        return 0;
    if (is_all(walk, y, law->absorbing))
        return y;
    if (x != y || law->of_equals == NOTHING)
        return 0;
    return law->of_equals == ITSELF ? x
                                    : ssa_number(walk, operation->type,
                                                 scalar_for(law->of_equals, operation->type->base));
}

/* x + -y is x - y, and x - -y is x + y. */
static void
absorb_negation(const struct walk *walk, struct operation *operation)
{
    ssa_id *operands = operation->operands;
    if (operation->op == IR_OP_ADD && is_operation(walk, operands[0], IR_OP_NEG))
        swap(operands);
    if (is_operation(walk, operands[1], IR_OP_NEG)) {
        operation->op = operation->op == IR_OP_ADD ? IR_OP_SUB : IR_OP_ADD;
        operands[1] = ssa_operand(walk, operands[1], 0);
    }
}

/* (x OP a) OP b is x OP (a OP b). */
static ssa_id
regroup_constants(struct walk *walk, const struct operation *operation)
{
    ssa_id inner = operation->operands[0], b = operation->operands[1];
    if (ir_is_real(operation->type) || !ssa_known(walk, b) ||
        !is_operation(walk, inner, operation->op) || !ssa_known(walk, ssa_operand(walk, inner, 1)))
        return 0;
    ssa_id both = ssa_operation(walk, operation->op, operation->type,
                                (const ssa_id[]){ssa_operand(walk, inner, 1), b});
    return ssa_operation(walk, operation->op, operation->type,
                         (const ssa_id[]){ssa_operand(walk, inner, 0), both});
}

/* The scalar that is in every component of the vector, if it is made from one; or else 0. */
static ssa_id
splatted(const struct walk *walk, ssa_id vector)
{
    if (!ssa_is(walk, vector, SSA_CONSTRUCT))
        return 0;
    ssa_id scalar = ssa_operand(walk, vector, 0);
    for (uint32_t i = 1; i < ssa_at(walk, vector)->operand_count; i++) {
        if (ssa_operand(walk, vector, i) != scalar)
            return 0;
    }
    return ir_is_scalar(ssa_type(walk, scalar)) ? scalar : 0;
}

/* A real vector can be scaled by the scalar itself. */
static void
scale_by_scalar(const struct walk *walk, struct operation *operation)
{
    ssa_id *operands = operation->operands;
    if (!ir_is_real(operation->type) || ir_is_scalar(ssa_type(walk, operands[1])))
        return;
    if (splatted(walk, operands[0]))
        swap(operands);
    if (splatted(walk, operands[1]))
        operands[1] = splatted(walk, operands[1]);
}

/* With a NaN, x < y and x >= y are both false. */
static void
negate_comparison(const struct walk *walk, struct operation *operation)
{
    ssa_id id = operation->operands[0];
    const ssa_value *test = ssa_at(walk, id);
    if (test->kind != SSA_OPERATION || !laws[test->op].opposite ||
        (!ir_op_has(test->op, IR_TRAIT_COMMUTES) &&
         ir_is_real(ssa_type(walk, ssa_operand(walk, id, 0)))))
        return;
    *operation = (struct operation){laws[test->op].opposite,
                                    operation->type,
                                    {ssa_operand(walk, id, 0), ssa_operand(walk, id, 1)}};
}

static ssa_id
simplify_select(const struct walk *walk, struct operation *operation)
{
    ssa_id *operands = operation->operands;
    if (is_operation(walk, operands[0], IR_OP_NOT)) {
        operands[0] = ssa_operand(walk, operands[0], 0);
        swap(operands + 1);
    }
    if (operands[1] == operands[2] || is_all(walk, operands[0], ONE))
        return operands[1];
    if (is_all(walk, operands[0], ZERO))
        return operands[2];
    bool is_condition = operation->type->base == IR_BASE_BOOL && is_all(walk, operands[1], ONE) &&
                        is_all(walk, operands[2], ZERO);
    return is_condition ? operands[0] : 0;
}

/* Whether a value of type `from` comes back whole from a conversion to `to`. */
static bool
survives_conversion(const ir_type *from, const ir_type *to)
{
    return from->base == IR_BASE_BOOL ||
           (from->class_bits & IR_INTEGERS && to->class_bits & IR_INTEGERS &&
            ir_bit_size(to->base) >= ir_bit_size(from->base));
}

/* For an operation that may be its own inverse: what it was first applied to, or else 0. */
static ssa_id
undone(const struct walk *walk, const struct operation *operation)
{
    ssa_id inner = operation->operands[0];
    if (!is_operation(walk, inner, operation->op))
        return 0;
    ssa_id first = ssa_operand(walk, inner, 0);
    bool is_lossless = operation->op != IR_OP_CONVERT ||
                       survives_conversion(operation->type, ssa_type(walk, inner));
    return is_lossless && ssa_type(walk, first) == operation->type ? first : 0;
}

static ssa_id
apply_own_rules(struct walk *walk, struct operation *operation)
{
    switch (operation->op) {
    case IR_OP_ADD:
        absorb_negation(walk, operation);
        return operation->op == IR_OP_ADD ? regroup_constants(walk, operation) : 0;
    case IR_OP_SUB:
        absorb_negation(walk, operation);
        return 0;
    case IR_OP_MUL:
        scale_by_scalar(walk, operation);
        return regroup_constants(walk, operation);
    case IR_OP_NOT:
        negate_comparison(walk, operation);
        return operation->op == IR_OP_NOT ? undone(walk, operation) : 0;
    case IR_OP_NEG:
    case IR_OP_BIT_NOT:
    case IR_OP_TRANSPOSE:
    case IR_OP_BITCAST:
    case IR_OP_CONVERT:
        return undone(walk, operation);
    case IR_OP_SELECT:
        return simplify_select(walk, operation);
    default:
        return 0;
    }
}

/*
 * The compiler may round otherwise than the device does. And whether it knows an operand can depend
 * on the rest of the shader, while an invariant output must not.
 */
static bool
must_stay(const struct walk *walk, const struct operation *operation)
{
    return ir_is_real(operation->type) && (walk->is_precise || walk->survey.keeps_reals);
}

ssa_id
ssa_simplify(struct walk *walk, struct operation *operation)
{
    if (must_stay(walk, operation) || ir_is_only_stored(walk->shader, operation->type))
        return 0;
    ssa_id id = fold(walk, operation);
    if (!id && ir_op_arity(operation->op) == 2)
        id = apply_laws(walk, operation);
    return id ? id : apply_own_rules(walk, operation);
}
