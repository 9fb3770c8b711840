/*
 * The operations that the machine lacks, from those that it has. This works on the tree, so that
 * the optimiser can fold and share what comes of it.
 */
#include "ir/builder.h"
#include "ir/polynomials.h"
#include "tgsi/tgsi.h"

#include <math.h>

RARE_FILE

/* In each, `x` holds the operands, and `type` is that of the result. */
#define LOWERING(name)                                                   \
    static ir_rvalue *lower_##name(ir_builder *builder, ir_op op UNUSED, \
                                   const ir_type *type UNUSED, ir_rvalue *const *x)
#define OP(...) IR_BUILD(builder, __VA_ARGS__)
#define USE(leaf) ir_reuse(builder, leaf)
#define KEEP(value) ir_keep(builder, value)
#define X0 USE(x[0])
#define X1 USE(x[1])
/* With the shape of the first operand. */
#define REAL(value) ir_build_number(builder, x[0]->type, value)
#define INT(value) ir_build_number(builder, ir_with_base(x[0]->type, IR_BASE_INT), value)
#define POLYNOMIAL(at, ...)                                     \
    polynomial(builder, KEEP(at), (const float[]){__VA_ARGS__}, \
               sizeof((const float[]){__VA_ARGS__}) / sizeof(float))

static ir_rvalue *
retyped(ir_builder *builder, ir_op op, const ir_type *type, ir_rvalue *value)
{
    return ir_build_typed(builder, op, type, (ir_rvalue *const[IR_MAX_OPERANDS]){value});
}

/* ---- Arithmetic */

LOWERING(mod)
{
    return OP(SUB, X0, OP(MUL, X1, OP(FLOOR, OP(DIV, X0, X1))));
}

LOWERING(signed_fract)
{
    return OP(SELECT, OP(IS_INF, X0), REAL(0), OP(SUB, X0, OP(TRUNC, X0)));
}

LOWERING(is_nan)
{
    return OP(NOT_EQUAL, X0, X0);
}

LOWERING(is_inf)
{
    return OP(EQUAL, OP(ABS, X0), REAL(INFINITY));
}

LOWERING(carry)
{
    ir_rvalue *wraps = op == IR_OP_CARRY ? OP(LESS, OP(ADD, X0, X1), X0) : OP(LESS, X0, X1);
    return ir_build_convert(builder, wraps, type->base);
}

LOWERING(normalize)
{
    return ir_is_scalar(type) ? OP(SIGN, X0) : OP(MUL, X0, OP(RSQ, OP(DOT, X0, X0)));
}

/* virglrenderer gets DSQRT wrong. A step of Newton's makes up for the two roundings. */
LOWERING(double_sqrt)
{
    ir_rvalue *root = KEEP(OP(DIV, REAL(1), OP(RSQ, X0)));
    ir_rvalue *better = KEEP(OP(MUL, OP(ADD, USE(root), OP(DIV, X0, USE(root))), REAL(0.5)));
    return OP(SELECT, OP(GREATER, USE(better), REAL(0)), USE(better), USE(root));
}

/* Each row of operations.def has the derivatives just before their sum. */
LOWERING(fwidth)
{
    return OP(ADD, OP(ABS, retyped(builder, op - 2, type, X0)),
              OP(ABS, retyped(builder, op - 1, type, X0)));
}

/* ---- Powers */

LOWERING(exp)
{
    return OP(EXP2, OP(MUL, X0, REAL(1 / IR_LN_2)));
}

LOWERING(log)
{
    return OP(MUL, OP(LOG2, X0), REAL(IR_LN_2));
}

LOWERING(sinh)
{
    ir_rvalue *rising = OP(EXP, X0), *falling = OP(EXP, OP(NEG, X0));
    return OP(MUL, op == IR_OP_SINH ? OP(SUB, rising, falling) : OP(ADD, rising, falling),
              REAL(0.5));
}

/* Beyond 10 it is 1 to a float's precision, and the power would soon overflow. */
LOWERING(tanh)
{
    ir_rvalue *power = KEEP(OP(EXP2, OP(MUL, OP(MIN, X0, REAL(10)), REAL(2 / IR_LN_2))));
    return OP(DIV, OP(SUB, USE(power), REAL(1)), OP(ADD, USE(power), REAL(1)));
}

LOWERING(asinh)
{
    return OP(MUL, OP(SIGN, X0), OP(LOG, OP(ADD, OP(ABS, X0), OP(SQRT, OP(FMA, X0, X0, REAL(1))))));
}

LOWERING(acosh)
{
    return OP(LOG, OP(ADD, X0, OP(SQRT, OP(FMA, X0, X0, REAL(-1)))));
}

LOWERING(atanh)
{
    return OP(MUL, OP(LOG2, OP(DIV, OP(ADD, REAL(1), X0), OP(SUB, REAL(1), X0))),
              REAL(IR_LN_2 / 2));
}

/* ---- Angles */

static ir_rvalue *
polynomial(ir_builder *builder, const ir_rvalue *at, const float *coefficients, size_t count)
{
    ir_rvalue *sum = ir_build_number(builder, at->type, coefficients[--count]);
    while (count--)
        sum = OP(FMA, sum, USE(at), ir_build_number(builder, at->type, coefficients[count]));
    return sum;
}

LOWERING(radians)
{
    return OP(MUL, X0, REAL(op == IR_OP_RADIANS ? IR_PI / 180 : 180 / IR_PI));
}

LOWERING(tan)
{
    return OP(DIV, OP(SIN, X0), OP(COS, X0));
}

LOWERING(asin)
{
    ir_rvalue *factor = POLYNOMIAL(OP(ABS, X0), IR_ARC_COSINE_FACTOR);
    ir_rvalue *root = OP(SQRT, OP(SUB, REAL(1), OP(ABS, X0)));
    return OP(MUL, OP(SIGN, X0), OP(SUB, REAL(IR_PI / 2), OP(MUL, root, factor)));
}

LOWERING(acos)
{
    return OP(SUB, REAL(IR_PI / 2), OP(ASIN, X0));
}

/* `angle`, or where the condition holds what it lacks of `whole`. */
static ir_rvalue *
mirrored(ir_builder *builder, ir_rvalue *angle, double whole, ir_rvalue *condition)
{
    return OP(ABS, OP(FMA, ir_build_convert(builder, condition, IR_BASE_FLOAT),
                      ir_build_number(builder, angle->type, -whole), angle));
}

/* Works in the first eighth of a turn, and mirrors that. */
LOWERING(atan)
{
    const ir_rvalue *across = op == IR_OP_ATAN2 ? x[1] : REAL(1);
    ir_rvalue *rise = KEEP(OP(ABS, X0));
    ir_rvalue *run = KEEP(OP(ABS, USE(across)));
    ir_rvalue *slope = KEEP(OP(DIV, OP(MIN, USE(rise), USE(run)), OP(MAX, USE(rise), USE(run))));
    ir_rvalue *angle = POLYNOMIAL(OP(MUL, USE(slope), USE(slope)), IR_ARC_TANGENT_FACTOR);
    angle = mirrored(builder, OP(MUL, USE(slope), angle), IR_PI / 2, OP(LESS, USE(run), USE(rise)));
    if (op == IR_OP_ATAN2)
        angle = mirrored(builder, angle, IR_PI, OP(LESS, X1, REAL(0)));
    angle = KEEP(angle);
    return OP(SELECT, OP(LESS, X0, REAL(0)), OP(NEG, USE(angle)), USE(angle));
}

/* ---- The parts of a real number. A denormal one counts as 0, as GLSL allows. */

/* Of the word that has the sign and the exponent. */
struct format {
    int32_t shift, bias, largest;
};

static struct format
format_of(const ir_type *real)
{
    return ir_is_wide(real) ? (struct format){20, 1023, 2047} : (struct format){23, 127, 255};
}

static ir_rvalue *
word_of(ir_builder *builder, const ir_rvalue *doubles, unsigned index, unsigned half)
{
    return ir_build_part(builder,
                         OP(UNPACK_DOUBLE_2X32, ir_build_part(builder, USE(doubles), index)), half);
}

static ir_rvalue *
whole_of(ir_builder *builder, const ir_type *type, ir_list parts)
{
    return ir_is_scalar(type) ? (ir_rvalue *)parts.first : ir_build_construct(builder, type, parts);
}

/* As ints. */
static ir_rvalue *
high_words(ir_builder *builder, const ir_rvalue *reals)
{
    const ir_type *type = ir_with_base(reals->type, IR_BASE_INT);
    if (!ir_is_wide(reals->type))
        return retyped(builder, IR_OP_BITCAST, type, USE(reals));
    ir_list words = {0};
    for (unsigned i = 0; i < type->rows; i++)
        ir_append(&words, ir_build_convert(builder, word_of(builder, reals, i, 1), IR_BASE_INT));
    return whole_of(builder, type, words);
}

static ir_rvalue *
with_high_words(ir_builder *builder, const ir_rvalue *reals, ir_rvalue *words)
{
    if (!ir_is_wide(reals->type))
        return retyped(builder, IR_OP_BITCAST, reals->type, words);
    words = KEEP(ir_build_convert(builder, words, IR_BASE_UINT));
    ir_list doubles = {0};
    for (unsigned i = 0; i < reals->type->rows; i++) {
        ir_list halves = {0};
        ir_append(&halves, word_of(builder, reals, i, 0));
        ir_append(&halves, ir_build_part(builder, USE(words), i));
        ir_append(&doubles,
                  OP(PACK_DOUBLE_2X32,
                     ir_build_construct(builder, ir_vector_type(IR_BASE_UINT, 2), halves)));
    }
    return whole_of(builder, reals->type, doubles);
}

LOWERING(frexp)
{
    struct format format = format_of(x[0]->type);
    ir_rvalue *words = KEEP(high_words(builder, x[0]));
    ir_rvalue *field =
        KEEP(OP(BIT_AND, OP(SHR, USE(words), INT(format.shift)), INT(format.largest)));
    ir_rvalue *is_zero = OP(EQUAL, USE(field), INT(0));
    if (op == IR_OP_EXPONENT)
        return OP(SELECT, is_zero, INT(0), OP(ADD, USE(field), INT(1 - format.bias)));
    ir_rvalue *rest = OP(BIT_AND, USE(words), INT(~(format.largest << format.shift)));
    ir_rvalue *scaled =
        with_high_words(builder, x[0], OP(BIT_OR, rest, INT((format.bias - 1) << format.shift)));
    return OP(SELECT, is_zero, OP(MUL, X0, REAL(0)), scaled);
}

static ir_rvalue *
power_of_two(ir_builder *builder, ir_rvalue *const *x, ir_rvalue *exponent)
{
    struct format format = format_of(x[0]->type);
    return with_high_words(builder, REAL(0),
                           OP(SHL, OP(ADD, exponent, INT(format.bias)), INT(format.shift)));
}

/* From the least number to the greatest is too far for one power of two, or even for two. */
LOWERING(ldexp)
{
    int32_t reach = 3 * (format_of(type).bias - 3);
    ir_rvalue *exponent = KEEP(OP(CLAMP, X1, INT(-reach), INT(reach)));
    ir_rvalue *third = KEEP(OP(DIV, USE(exponent), INT(3)));
    ir_rvalue *factor = KEEP(power_of_two(builder, x, USE(third)));
    ir_rvalue *last =
        power_of_two(builder, x, OP(ADD, USE(exponent), OP(MUL, USE(third), INT(-2))));
    return OP(MUL, OP(MUL, OP(MUL, X0, USE(factor)), USE(factor)), last);
}

/* ---- Floats of 16 bits, which virglrenderer has no instruction for */

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    LEAST_NORMAL_HALF = 0x400,
    FLOAT_INFINITY = 0x7f800000,
    LOST_BITS = 13,
    REBIAS = (127 - 15) << 23,
    DENORMAL_SCALE = 1 << 24,
};

#define PAIR(value) ir_build_number(builder, ir_vector_type(IR_BASE_INT, 2), value)

/* Rounds to the nearest, and a tie to the even one. */
LOWERING(pack_half)
{
    ir_rvalue *bits = KEEP(high_words(builder, x[0]));
    ir_rvalue *size = KEEP(OP(BIT_AND, USE(bits), PAIR(INT32_MAX)));
    ir_rvalue *is_odd = OP(BIT_AND, OP(SHR, USE(size), PAIR(LOST_BITS)), PAIR(1));
    ir_rvalue *rounded =
        OP(ADD, OP(ADD, USE(size), PAIR((1 << (LOST_BITS - 1)) - 1 - REBIAS)), is_odd);
    ir_rvalue *normal = OP(MIN, OP(SHR, rounded, PAIR(LOST_BITS)), PAIR(HALF_INFINITY));
    ir_rvalue *denormal = ir_build_convert(
        builder, OP(ROUND_EVEN, OP(MUL, OP(ABS, X0), REAL(DENORMAL_SCALE))), IR_BASE_INT);
    ir_rvalue *half =
        OP(SELECT, OP(LESS, USE(size), PAIR(REBIAS + (LEAST_NORMAL_HALF << LOST_BITS))), denormal,
           normal);
    half = OP(SELECT, OP(GREATER, USE(size), PAIR(FLOAT_INFINITY)), PAIR(HALF_NAN), half);
    half = KEEP(OP(BIT_OR, half, OP(BIT_AND, OP(SHR, USE(bits), PAIR(16)), PAIR(HALF_SIGN))));
    ir_rvalue *high = OP(SHL, ir_build_part(builder, USE(half), 1), ir_build_int(builder, 16));
    return ir_build_convert(builder, OP(BIT_OR, ir_build_part(builder, USE(half), 0), high),
                            IR_BASE_UINT);
}

LOWERING(unpack_half)
{
    ir_list parts = {0};
    ir_append(&parts, ir_build_convert(builder, X0, IR_BASE_INT));
    ir_append(&parts,
              OP(SHR, ir_build_convert(builder, X0, IR_BASE_INT), ir_build_int(builder, 16)));
    ir_rvalue *halves = KEEP(ir_build_construct(builder, ir_vector_type(IR_BASE_INT, 2), parts));
    ir_rvalue *size = KEEP(OP(BIT_AND, USE(halves), PAIR(HALF_SIGN - 1)));
    ir_rvalue *rebias =
        OP(SELECT, OP(LESS, USE(size), PAIR(HALF_INFINITY)), PAIR(REBIAS), PAIR(2 * REBIAS));
    ir_rvalue *normal = OP(ADD, OP(MUL, USE(size), PAIR(1 << LOST_BITS)), rebias);
    ir_rvalue *denormal = KEEP(OP(MUL, ir_build_convert(builder, USE(size), IR_BASE_FLOAT),
                                  ir_build_number(builder, type, 1.0 / DENORMAL_SCALE)));
    ir_rvalue *bits = OP(SELECT, OP(LESS, USE(size), PAIR(LEAST_NORMAL_HALF)),
                         high_words(builder, denormal), normal);
    ir_rvalue *sign = OP(SHL, OP(BIT_AND, USE(halves), PAIR(HALF_SIGN)), PAIR(16));
    return retyped(builder, IR_OP_BITCAST, type, OP(BIT_OR, bits, sign));
}

/* ---- Which */

static ir_expander *
own_lowering(ir_op op, const ir_type *first)
{
    static const struct {
        ir_op first, last;
        ir_expander *lower;
    } rows[] = {
#define ROW(first, last, name) {IR_OP_##first, IR_OP_##last, lower_##name}
        ROW(SIGNED_FRACT, SIGNED_FRACT, signed_fract),
        ROW(SIGNIFICAND, EXPONENT, frexp),
        ROW(LDEXP, LDEXP, ldexp),
        ROW(IS_NAN, IS_NAN, is_nan),
        ROW(IS_INF, IS_INF, is_inf),
        ROW(EXP, EXP, exp),
        ROW(LOG, LOG, log),
        ROW(RADIANS, DEGREES, radians),
        ROW(TAN, TAN, tan),
        ROW(ASIN, ASIN, asin),
        ROW(ACOS, ACOS, acos),
        ROW(ATAN, ATAN2, atan),
        ROW(SINH, COSH, sinh),
        ROW(TANH, TANH, tanh),
        ROW(ASINH, ASINH, asinh),
        ROW(ACOSH, ACOSH, acosh),
        ROW(ATANH, ATANH, atanh),
        ROW(CARRY, BORROW, carry),
        ROW(PACK_HALF_2X16, PACK_HALF_2X16, pack_half),
        ROW(UNPACK_HALF_2X16, UNPACK_HALF_2X16, unpack_half),
        ROW(NORMALIZE, NORMALIZE, normalize),
        ROW(FWIDTH, FWIDTH, fwidth),
        ROW(FWIDTH_FINE, FWIDTH_FINE, fwidth),
        ROW(FWIDTH_COARSE, FWIDTH_COARSE, fwidth),
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (op >= rows[i].first && op <= rows[i].last)
            return rows[i].lower;
    }
    if (op == IR_OP_MOD && ir_is_real(first))
        return lower_mod;
    return op == IR_OP_SQRT && ir_is_wide(first) ? lower_double_sqrt : NULL;
}

/* An operation on other types is left as it is, to be refused. */
static ir_expander *
pick(const ir_expression *expression, const void *state UNUSED)
{
    const ir_type *first = expression->operands[0]->type;
    ir_op op = expression->op;
    if (!ir_type_in(first,
                    IR_NUMBERS_32 | IR_DOUBLES | IR_SCALARS | IR_SHORT_VECTORS | IR_MATRICES))
        return NULL;
    bool is_for_floats = op == IR_OP_MIX || op == IR_OP_STEP || op == IR_OP_DOT;
    if (op == IR_OP_CLAMP || op == IR_OP_FMA || op == IR_OP_FRACT ||
        (is_for_floats && !ir_is_wide(first)))
        return NULL;
    ir_expander *own = own_lowering(op, first);
    return own ? own : ir_op_has(op, IR_TRAIT_COMPOSITE) ? ir_expand : NULL;
}

void
tgsi_lower_operations(ir_shader *shader)
{
    ir_rewrite_operations(shader, pick, NULL);
}
