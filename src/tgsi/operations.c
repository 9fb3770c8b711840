/* The instructions for each operation that lower.c leaves. Most are one row of a table. */
#include "tgsi/select.h"

RARE_FILE

/* The columns of the table. A bool goes by the third. */
enum { FLOATS, INTS, UINTS, DOUBLES, KINDS };

#define ROW(op, floats, ints, uints, doubles) \
    [IR_OP_##op] = {TGSI_##floats, TGSI_##ints, TGSI_##uints, TGSI_##doubles}

static const uint8_t opcodes[IR_OP_COUNT][KINDS] = {
    ROW(NEG, NOP, NOP, NOP, DNEG),
    ROW(ADD, ADD, UADD, UADD, DADD),
    ROW(MUL, MUL, UMUL, UMUL, DMUL),
    ROW(DIV, DIV, IDIV, UDIV, DDIV),
    ROW(MOD, NOP, MOD, UMOD, NOP),
    ROW(ABS, NOP, IABS, NOP, DABS),
    ROW(SIGN, SSG, ISSG, NOP, DSSG),
    ROW(MIN, MIN, IMIN, UMIN, DMIN),
    ROW(MAX, MAX, IMAX, UMAX, DMAX),
    ROW(FMA, MAD, UMAD, UMAD, DMAD),
    ROW(FLOOR, FLR, NOP, NOP, DFLR),
    ROW(CEIL, CEIL, NOP, NOP, DCEIL),
    ROW(TRUNC, TRUNC, NOP, NOP, DTRUNC),
    ROW(ROUND, ROUND, NOP, NOP, DROUND),
    ROW(ROUND_EVEN, ROUND, NOP, NOP, DROUND),
    ROW(FRACT, FRC, NOP, NOP, DFRAC),
    ROW(SQRT, SQRT, NOP, NOP, NOP),
    ROW(RSQ, RSQ, NOP, NOP, DRSQ),
    ROW(POW, POW, NOP, NOP, NOP),
    ROW(EXP2, EX2, NOP, NOP, NOP),
    ROW(LOG2, LG2, NOP, NOP, NOP),
    ROW(SIN, SIN, NOP, NOP, NOP),
    ROW(COS, COS, NOP, NOP, NOP),
    ROW(BIT_AND, NOP, AND, AND, NOP),
    ROW(BIT_OR, NOP, OR, OR, NOP),
    ROW(BIT_XOR, NOP, XOR, XOR, NOP),
    ROW(SHL, NOP, SHL, SHL, NOP),
    ROW(SHR, NOP, ISHR, USHR, NOP),
    ROW(BIT_REVERSE, NOP, BREV, BREV, NOP),
    ROW(BIT_COUNT, NOP, POPC, POPC, NOP),
    ROW(FIND_LSB, NOP, LSB, LSB, NOP),
    ROW(FIND_MSB, NOP, IMSB, UMSB, NOP),
    ROW(BIT_EXTRACT, NOP, IBFE, UBFE, NOP),
    ROW(BIT_INSERT, NOP, BFI, BFI, NOP),
    ROW(MUL_HIGH, NOP, IMUL_HI, UMUL_HI, NOP),
    ROW(AND, NOP, NOP, AND, NOP),
    ROW(OR, NOP, NOP, OR, NOP),
    ROW(LESS, FSLT, ISLT, USLT, DSLT),
    ROW(GREATER_EQUAL, FSGE, ISGE, USGE, DSGE),
    ROW(EQUAL, FSEQ, USEQ, USEQ, DSEQ),
    ROW(NOT_EQUAL, FSNE, USNE, USNE, DSNE),
    ROW(DDX, DDX, NOP, NOP, NOP),
    ROW(DDY, DDY, NOP, NOP, NOP),
    ROW(DDX_COARSE, DDX, NOP, NOP, NOP),
    ROW(DDY_COARSE, DDY, NOP, NOP, NOP),
    ROW(DDX_FINE, DDX_FINE, NOP, NOP, NOP),
    ROW(DDY_FINE, DDY_FINE, NOP, NOP, NOP),
};

/* By what to, and then what from. */
static const uint8_t conversions[KINDS][KINDS] = {
    [FLOATS] = {TGSI_NOP, TGSI_I2F, TGSI_U2F, TGSI_D2F},
    [INTS] = {TGSI_F2I, TGSI_NOP, TGSI_NOP, TGSI_D2I},
    [UINTS] = {TGSI_F2U, TGSI_NOP, TGSI_NOP, TGSI_D2U},
    [DOUBLES] = {TGSI_F2D, TGSI_I2D, TGSI_U2D, TGSI_NOP},
};

/* With a NaN, neither of FSLT and FSGE holds, so they are no opposites. */
static const struct comparison {
    uint8_t opcode, opposite, as_real;
} comparisons[] = {
    {TGSI_FSLT, TGSI_NOP, TGSI_SLT},  {TGSI_FSGE, TGSI_NOP, TGSI_SGE},
    {TGSI_FSEQ, TGSI_FSNE, TGSI_SEQ}, {TGSI_FSNE, TGSI_FSEQ, TGSI_SNE},
    {TGSI_ISLT, TGSI_ISGE, TGSI_NOP}, {TGSI_ISGE, TGSI_ISLT, TGSI_NOP},
    {TGSI_USLT, TGSI_USGE, TGSI_NOP}, {TGSI_USGE, TGSI_USLT, TGSI_NOP},
    {TGSI_USEQ, TGSI_USNE, TGSI_NOP}, {TGSI_USNE, TGSI_USEQ, TGSI_NOP},
};

static unsigned
kind_of(const ir_type *type)
{
    return ir_is_real(type)     ? (ir_is_wide(type) ? DOUBLES : FLOATS)
           : ir_is_signed(type) ? INTS
                                : UINTS;
}

static bool
is_all(tgsi_vector vector, tgsi_vector number)
{
    for (uint32_t i = 0; i < vector.count; i++) {
        if (!tgsi_is_immediate(vector.lanes[i]) || vector.lanes[i].bits != number.lanes[0].bits)
            return false;
    }
    return true;
}

/* ---- Bools. A comparison that is made again in another form is left to the sweep. */

static struct comparison
comparison_for(tgsi_code *code, tgsi_vector truth, tgsi_vector *operands)
{
    tgsi_opcode opcode = tgsi_definition(code, truth, operands);
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (comparisons[i].opcode == opcode)
            return comparisons[i];
    }
    return (struct comparison){.opcode = TGSI_NOP};
}

tgsi_vector
tgsi_condition(tgsi_code *code, tgsi_vector truth, bool is_negated)
{
    tgsi_vector x[TGSI_MOST_OPERANDS], zero = tgsi_integer(code, 0);
    struct comparison comparison = comparison_for(code, truth, x);
    if (is_negated)
        return comparison.opposite ? tgsi_apply(code, comparison.opposite, x, 2)
                                   : TGSI(code, USEQ, truth, zero);
    return comparison.opcode == TGSI_USNE && is_all(x[1], zero) ? x[0] : truth;
}

tgsi_vector
tgsi_bool_to_real(tgsi_code *code, tgsi_vector truth)
{
    tgsi_vector x[TGSI_MOST_OPERANDS];
    tgsi_opcode opcode = comparison_for(code, truth, x).as_real;
    return opcode ? tgsi_apply(code, opcode, x, 2) : TGSI(code, AND, truth, tgsi_real(code, 1));
}

/* Makes a double of two words. */
static tgsi_lane
as_double(tgsi_code *code, tgsi_vector words)
{
    tgsi_vector wide = tgsi_new(code, TGSI_VALUE, 1, true);
    tgsi_move(code, wide, words);
    return wide.lanes[0];
}

tgsi_vector
tgsi_choose(tgsi_code *code, tgsi_vector condition, tgsi_vector if_true, tgsi_vector if_false)
{
    condition = tgsi_condition(code, condition, false);
    if (!if_true.lanes[0].is_wide)
        return TGSI(code, UCMP, condition, if_true, if_false);
    tgsi_lane *lanes = tgsi_new_lanes(code, if_true.count);
    for (uint32_t i = 0; i < if_true.count; i++)
        lanes[i] = as_double(code, TGSI(code, UCMP, tgsi_scalar(code, tgsi_lane_at(condition, i)),
                                        tgsi_words(code, tgsi_slice(if_true, i, 1)),
                                        tgsi_words(code, tgsi_slice(if_false, i, 1))));
    return (tgsi_vector){lanes, if_true.count};
}

tgsi_vector
tgsi_reduce(tgsi_code *code, tgsi_opcode opcode, tgsi_vector truths)
{
    if (truths.count == TGSI_WIDTH)
        truths = tgsi_apply(code, opcode,
                            TGSI_OPERANDS(tgsi_slice(truths, 0, 2), tgsi_slice(truths, 2, 2)));
    tgsi_vector all = tgsi_slice(truths, 0, 1);
    for (uint32_t i = 1; i < truths.count; i++)
        all = tgsi_apply(code, opcode, TGSI_OPERANDS(all, tgsi_slice(truths, i, 1)));
    return all;
}

tgsi_matcher
tgsi_index_matcher(tgsi_code *code, tgsi_vector index, uint32_t count)
{
    tgsi_lane *labels = tgsi_new_lanes(code, count);
    for (uint32_t i = 0; i < count; i++)
        labels[i] = (tgsi_lane){.bits = i, .kind = TGSI_INTEGER};
    return (tgsi_matcher){.number = index, .labels = {labels, count}};
}

tgsi_vector
tgsi_match(tgsi_code *code, tgsi_matcher *matcher, uint32_t label)
{
    if (label % TGSI_WIDTH == 0)
        matcher->matches = TGSI(
            code, USEQ, matcher->number,
            tgsi_slice(matcher->labels, label, MIN(matcher->labels.count - label, TGSI_WIDTH)));
    return tgsi_slice(matcher->matches, label % TGSI_WIDTH, 1);
}

/* ---- Arithmetic */

static tgsi_vector
convert(tgsi_code *code, const ir_type *to, const ir_type *from, tgsi_vector value)
{
    unsigned kind = kind_of(from);
    if (to->base == IR_BASE_BOOL) {
        tgsi_lane zero = {.kind = ir_is_real(from) ? TGSI_REAL : TGSI_INTEGER,
                          .is_wide = kind == DOUBLES};
        return tgsi_apply(code, opcodes[IR_OP_NOT_EQUAL][kind],
                          TGSI_OPERANDS(value, tgsi_scalar(code, zero)));
    }
    if (from->base == IR_BASE_BOOL) {
        value = ir_is_real(to) ? tgsi_bool_to_real(code, value)
                               : TGSI(code, AND, value, tgsi_integer(code, 1));
        kind = ir_is_real(to) ? FLOATS : UINTS;
    }
    tgsi_opcode opcode = conversions[kind_of(to)][kind];
    return opcode ? tgsi_apply(code, opcode, &value, 1) : value;
}

static tgsi_vector
negate(tgsi_code *code, unsigned kind, tgsi_vector value)
{
    bool is_known = true;
    for (uint32_t i = 0; i < value.count; i++)
        is_known &= tgsi_is_immediate(value.lanes[i]);
    if (kind == FLOATS || (kind == DOUBLES && is_known))
        return tgsi_negated(code, value);
    return kind == DOUBLES ? TGSI(code, DNEG, value)
                           : TGSI(code, UMUL, value, tgsi_integer(code, UINT32_MAX));
}

/* Takes in a product that has no other use. A difference of integers is a product with -1. */
static tgsi_vector
add(struct selector *selector, const ssa_value *value, unsigned kind, tgsi_vector *x)
{
    tgsi_code *code = selector->code;
    bool subtracts = value->op == IR_OP_SUB, is_integer = kind == INTS || kind == UINTS;
    if (subtracts && is_integer)
        return TGSI(code, UMAD, x[1], tgsi_integer(code, UINT32_MAX), x[0]);
    for (unsigned i = 0; i < 2 && (is_integer || (selector->fuses && !value->is_precise)); i++) {
        tgsi_vector factors[TGSI_MOST_OPERANDS];
        if (selector->values[tgsi_operand_id(selector, value, i)].uses > 1 ||
            tgsi_definition(code, x[i], factors) != opcodes[IR_OP_MUL][kind])
            continue;
        factors[2] = x[!i];
        if (subtracts)
            factors[i ? 0 : 2] = tgsi_negated(code, factors[i ? 0 : 2]);
        return tgsi_apply(code, opcodes[IR_OP_FMA][kind], factors, 3);
    }
    x[1] = subtracts ? negate(code, kind, x[1]) : x[1];
    return tgsi_apply(code, opcodes[IR_OP_ADD][kind], x, 2);
}

static tgsi_vector
clamp(tgsi_code *code, unsigned kind, const tgsi_vector *x)
{
    if (kind == FLOATS && is_all(x[1], tgsi_real(code, 0)) && is_all(x[2], tgsi_real(code, 1)))
        return tgsi_saturate(code, x[0]);
    tgsi_vector raised = tgsi_apply(code, opcodes[IR_OP_MAX][kind], x, 2);
    return tgsi_apply(code, opcodes[IR_OP_MIN][kind], TGSI_OPERANDS(raised, x[2]));
}

/* Those that take more than a row of the table. tgsi_nothing for any other. */
static tgsi_vector
select_special(struct selector *selector, const ssa_value *value, const ir_type *first,
               tgsi_vector *x)
{
    tgsi_code *code = selector->code;
    unsigned kind = kind_of(first);
    switch (value->op) {
    case IR_OP_NEG:
        return negate(code, kind, x[0]);
    case IR_OP_ABS:
        return tgsi_absolute(code, x[0]);
    case IR_OP_ADD:
    case IR_OP_SUB:
        return add(selector, value, kind, x);
    case IR_OP_CLAMP:
        return clamp(code, kind, x);
    case IR_OP_MIX:
        return TGSI(code, LRP, x[2], x[1], x[0]);
    case IR_OP_STEP:
        return TGSI(code, SGE, x[1], x[0]);
    case IR_OP_DOT:
        return tgsi_apply(code, TGSI_DP2 + x[0].count - 2, x, 2);
    case IR_OP_GREATER:
    case IR_OP_LESS_EQUAL:
        return tgsi_apply(
            code, opcodes[value->op == IR_OP_GREATER ? IR_OP_LESS : IR_OP_GREATER_EQUAL][kind],
            TGSI_OPERANDS(x[1], x[0]));
    case IR_OP_BIT_NOT:
        return TGSI(code, XOR, x[0], tgsi_integer(code, UINT32_MAX));
    case IR_OP_NOT:
        return tgsi_condition(code, x[0], true);
    case IR_OP_ANY:
    case IR_OP_ALL:
        return tgsi_reduce(code, value->op == IR_OP_ANY ? TGSI_OR : TGSI_AND, x[0]);
    case IR_OP_SELECT:
        return tgsi_choose(code, x[0], x[1], x[2]);
    case IR_OP_CONVERT:
        return convert(code, value->type, first, x[0]);
    case IR_OP_BITCAST:
    case IR_OP_NONUNIFORM:
        return x[0];
    case IR_OP_PACK_DOUBLE_2X32:
        return tgsi_scalar(code, as_double(code, x[0]));
    case IR_OP_UNPACK_DOUBLE_2X32:
        return tgsi_words(code, x[0]);
    default:
        return tgsi_nothing;
    }
}

/* Of matrices, the SSA leaves only the product with a scalar whole. */
static tgsi_vector
scale_matrix(tgsi_code *code, const ir_type *type, const tgsi_vector *x)
{
    tgsi_lane *lanes = tgsi_new_lanes(code, type->components);
    for (uint32_t at = 0; at < type->components; at += type->rows) {
        tgsi_vector column = tgsi_apply(code, opcodes[IR_OP_MUL][kind_of(type)],
                                        TGSI_OPERANDS(tgsi_slice(x[0], at, type->rows), x[1]));
        memcpy(lanes + at, column.lanes, column.count * sizeof *lanes);
    }
    return (tgsi_vector){lanes, type->components};
}

tgsi_vector
tgsi_select_operation(struct selector *selector, const ssa_value *value)
{
    ssa_id first = tgsi_operand_id(selector, value, 0);
    if (value->op == IR_OP_ARRAY_LENGTH ||
        (value->op >= IR_OP_AT_CENTROID && value->op <= IR_OP_AT_OFFSET))
        return tgsi_act(selector, selector->values[first].place,
                        value->op == IR_OP_ARRAY_LENGTH ? tgsi_array_length : tgsi_interpolate,
                        value);

    const ir_type *type = tgsi_ssa(selector, first)->type;
    tgsi_vector x[IR_MAX_OPERANDS], result = tgsi_nothing;
    if (ir_is_numeric(type)) {
        for (unsigned i = 0; i < IR_MAX_OPERANDS; i++)
            x[i] = tgsi_argument(selector, value, i);
        if (value->op == IR_OP_MUL && ir_is_matrix(type))
            return scale_matrix(selector->code, type, x);
        tgsi_opcode opcode = value->op == IR_OP_ADD ? TGSI_NOP : opcodes[value->op][kind_of(type)];
        result = opcode ? tgsi_apply(selector->code, opcode, x, value->operand_count)
                        : select_special(selector, value, type, x);
    }
    if (!result.count)
        TGSI_REFUSE(selector, "the operation '%s'", ir_op_infos[value->op].name);
    return result;
}
