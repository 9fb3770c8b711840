/*
 * Constant folding. Each simple operation has a function for one component, or for the whole value.
 * It computes at the greatest width, and the result is narrowed to the type. Nothing traps, and
 * util/real.h has the mathematics, so the result is the same on every machine.
 */
#include "ir/fold.h"

#include "util/real.h"

#include <math.h>

enum { WORD_BITS = 32 };

/* ---- One component at a time. `type` is that of the first operand. */

typedef ir_scalar component_folder(const ir_scalar *x, const ir_type *type);

#define FOLDER(name, result)                                                            \
    static ir_scalar fold_##name(const ir_scalar *x UNUSED, const ir_type *type UNUSED) \
    {                                                                                   \
        return result;                                                                  \
    }
#define REAL(value) ((ir_scalar){.f = (value)})
#define BITS(value) ((ir_scalar){.u = (uint64_t)(value)})
/* Unsigned arithmetic wraps, and gives the bits that signed arithmetic would. */
#define ARITHMETIC(name, operator)                                               \
    FOLDER(name, ir_is_real(type) ? computed(x[0].f operator x[1].f, x[0], x[1]) \
                                  : BITS(x[0].u operator x[1].u))
/* clang-format off */
#define COMPARISON(name, operator)                                  \
    FOLDER(name, BITS(ir_is_real(type)     ? x[0].f operator x[1].f \
                      : ir_is_signed(type) ? x[0].i operator x[1].i \
                                           : x[0].u operator x[1].u))
/* clang-format on */
#define UNARY(name, result) FOLDER(name, computed(result, x[0], x[0]))
#define BINARY(name, result) FOLDER(name, computed(result, x[0], x[1]))
#define MATH(name) UNARY(name, real_##name(x[0].f))

static const double pi = 3.14159265358979323846;

/*
 * The result of arithmetic on reals. Processors differ in which NaN they give, so that is settled
 * here as x86 does it: the first operand that is one, made quiet, or else a negative one.
 */
static ir_scalar
computed(double result, ir_scalar first, ir_scalar second)
{
    const uint64_t quiet_nan = 0x7ff8000000000000U, sign = 0x8000000000000000U;
    if (!isnan(result))
        return REAL(result);
    return BITS(quiet_nan | (isnan(first.f) ? first.u : isnan(second.f) ? second.u : sign));
}

/* C may trap on a divisor of 0 or -1. */
static uint64_t
integer_quotient(ir_scalar x, ir_scalar y, const ir_type *type)
{
    if (y.u == 0)
        return 0;
    if (!ir_is_signed(type))
        return x.u / y.u;
    return y.i == -1 ? 0 - x.u : (uint64_t)(x.i / y.i);
}

/* Has the sign of the divisor, as SPIR-V's OpSMod does. */
static uint64_t
integer_modulus(ir_scalar x, ir_scalar y, const ir_type *type)
{
    uint64_t remainder = y.u ? x.u - integer_quotient(x, y, type) * y.u : 0;
    bool signs_differ = ir_is_signed(type) && (x.i < 0) != (y.i < 0);
    return remainder && signs_differ ? remainder + y.u : remainder;
}

static double
real_modulus(double x, double y, const ir_type *type)
{
    return x - y * real_floor(ir_scalar_narrow(REAL(x / y), type->base).f);
}

/* min() and max() may give either operand then, but GLIR_OPTION_NAN_CLAMP wants the other. */
static bool
is_nan(ir_scalar value, const ir_type *type)
{
    return ir_is_real(type) && isnan(value.f);
}

static double
significand_of(double value)
{
    int exponent;
    return real_frexp(value, &exponent);
}

static int
exponent_of(double value)
{
    int exponent;
    real_frexp(value, &exponent);
    return exponent;
}

static int
count_bits(uint32_t bits)
{
    int count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

static int
highest_bit(uint32_t bits)
{
    int position = -1;
    for (; bits; bits >>= 1)
        position++;
    return position;
}

static uint32_t
reverse_bits(uint32_t bits)
{
    uint32_t reversed = 0;
    for (unsigned i = 0; i < WORD_BITS; i++)
        reversed = reversed << 1 | (bits >> i & 1);
    return reversed;
}

/* A shift by the width or more is undefined in both languages. Here it wraps. */
static unsigned
shift_of(ir_scalar count, const ir_type *type)
{
    return count.u % ir_bit_size(type->base);
}

static uint64_t
shift_right(const ir_scalar *x, const ir_type *type)
{
    uint64_t sign = ir_is_signed(type) && x[0].i < 0 ? UINT64_MAX : 0;
    return (x[0].u ^ sign) >> shift_of(x[1], type) ^ sign;
}

static uint64_t
low_bits(ir_scalar count)
{
    return ((uint64_t)1 << MIN(count.u, (uint64_t)WORD_BITS)) - 1;
}

static uint64_t
extract_bits(const ir_scalar *x, const ir_type *type)
{
    uint64_t mask = low_bits(x[2]), field = x[0].u >> shift_of(x[1], type) & mask;
    bool is_negative = type->base == IR_BASE_INT && field > mask >> 1;
    return is_negative ? field | ~mask : field;
}

static uint64_t
insert_bits(const ir_scalar *x, const ir_type *type)
{
    uint64_t mask = low_bits(x[3]) << shift_of(x[2], type);
    return (x[0].u & ~mask) | (x[1].u << shift_of(x[2], type) & mask);
}

/* clang-format off */
ARITHMETIC(add, +) ARITHMETIC(sub, -) ARITHMETIC(mul, *)
COMPARISON(less, <) COMPARISON(less_equal, <=) COMPARISON(equal, ==)
COMPARISON(greater, >) COMPARISON(greater_equal, >=) COMPARISON(not_equal, !=)
MATH(floor) MATH(ceil) MATH(trunc) MATH(round_even) MATH(exp) MATH(log) MATH(exp2) MATH(log2)
MATH(sin) MATH(cos) MATH(tan) MATH(asin) MATH(acos) MATH(atan)
MATH(sinh) MATH(cosh) MATH(tanh) MATH(asinh) MATH(acosh) MATH(atanh)

FOLDER(same, x[0])
FOLDER(zero, REAL(0.0))
FOLDER(neg, ir_is_real(type) ? REAL(-x[0].f) : BITS(0 - x[0].u))
FOLDER(div, ir_is_real(type) ? computed(x[0].f / x[1].f, x[0], x[1])
                             : BITS(integer_quotient(x[0], x[1], type)))
FOLDER(mod, ir_is_real(type) ? computed(real_modulus(x[0].f, x[1].f, type), x[0], x[1])
                             : BITS(integer_modulus(x[0], x[1], type)))
FOLDER(abs, ir_is_real(type) ? REAL(fabs(x[0].f)) : BITS(x[0].i < 0 ? 0 - x[0].u : x[0].u))
FOLDER(sign, ir_is_real(type) ? REAL((x[0].f > 0) - (x[0].f < 0))
                              : BITS((x[0].i > 0) - (x[0].i < 0)))
FOLDER(min, fold_greater(x, type).u || is_nan(x[0], type) ? x[1] : x[0])
FOLDER(max, fold_less(x, type).u || is_nan(x[0], type) ? x[1] : x[0])
UNARY(signed_fract, copysign(isinf(x[0].f) ? 0.0 : x[0].f - real_trunc(x[0].f), x[0].f))
UNARY(significand, significand_of(x[0].f))
FOLDER(exponent, BITS(exponent_of(x[0].f)))
UNARY(ldexp, real_ldexp(x[0].f, (int)x[1].i))
FOLDER(is_nan, BITS(isnan(x[0].f) != 0))
FOLDER(is_inf, BITS(isinf(x[0].f) != 0))
UNARY(sqrt, sqrt(x[0].f))
UNARY(rsq, 1.0 / sqrt(x[0].f))
BINARY(pow, real_pow(x[0].f, x[1].f))
BINARY(atan2, real_atan2(x[0].f, x[1].f))
UNARY(radians, x[0].f * pi / 180.0)
UNARY(degrees, x[0].f * 180.0 / pi)
FOLDER(bit_not, BITS(~x[0].u))
FOLDER(bit_and, BITS(x[0].u & x[1].u))
FOLDER(bit_or, BITS(x[0].u | x[1].u))
FOLDER(bit_xor, BITS(x[0].u ^ x[1].u))
FOLDER(shl, BITS(x[0].u << shift_of(x[1], type)))
FOLDER(shr, BITS(shift_right(x, type)))
FOLDER(bit_reverse, BITS(reverse_bits((uint32_t)x[0].u)))
FOLDER(bit_count, BITS(count_bits((uint32_t)x[0].u)))
FOLDER(find_lsb, BITS(highest_bit((uint32_t)(x[0].u & (0 - x[0].u)))))
FOLDER(find_msb, BITS(highest_bit((uint32_t)(x[0].i < 0 ? ~x[0].u : x[0].u))))
FOLDER(bit_extract, BITS(extract_bits(x, type)))
FOLDER(bit_insert, BITS(insert_bits(x, type)))
FOLDER(carry, BITS((x[0].u + x[1].u) >> WORD_BITS))
FOLDER(borrow, BITS(x[0].u < x[1].u))
FOLDER(mul_high, BITS((x[0].u * x[1].u) >> WORD_BITS))
FOLDER(logic_not, BITS(!x[0].u))
FOLDER(select, x[0].u ? x[1] : x[2])

/* A scalar operand goes with every component. */
static void
fold_each(component_folder *folder, ir_scalar *out, const ir_type *type,
          const ir_constant *const *operands, unsigned count)
/* clang-format on */
{
    for (uint32_t component = 0; component < type->components; component++) {
        ir_scalar x[IR_MAX_OPERANDS];
        for (unsigned i = 0; i < count; i++)
            x[i] = operands[i]->values[ir_is_scalar(operands[i]->base.type) ? 0 : component];
        out[component] = ir_scalar_narrow(folder(x, operands[0]->base.type), type->base);
    }
}

/* ---- The whole value at once. `type` is that of the result. */

typedef void whole_folder(ir_scalar *out, const ir_type *type, const ir_constant *const *x);

static unsigned
count_true(const ir_constant *vector)
{
    unsigned count = 0;
    for (unsigned i = 0; i < vector->base.type->components; i++)
        count += (unsigned)vector->values[i].u;
    return count;
}

static void
fold_any(ir_scalar *out, const ir_type *type UNUSED, const ir_constant *const *x)
{
    out->u = count_true(x[0]) > 0;
}

static void
fold_all(ir_scalar *out, const ir_type *type UNUSED, const ir_constant *const *x)
{
    out->u = count_true(x[0]) == x[0]->base.type->components;
}

static bool
values_equal(const ir_type *type, const ir_scalar *a, const ir_scalar *b)
{
    if (ir_is_scalar(type))
        return fold_equal((ir_scalar[]){*a, *b}, type).u;
    for (uint32_t i = 0, at = 0; i < ir_part_count(type); i++) {
        const ir_type *part = ir_part_type(type, i);
        if (!values_equal(part, a + at, b + at))
            return false;
        at += part->components;
    }
    return true;
}

static void
fold_all_equal(ir_scalar *out, const ir_type *type UNUSED, const ir_constant *const *x)
{
    out->u = values_equal(x[0]->base.type, x[0]->values, x[1]->values);
}

static void
fold_convert(ir_scalar *out, const ir_type *type, const ir_constant *const *x)
{
    for (uint32_t i = 0; i < type->components; i++)
        out[i] = ir_scalar_convert(x[0]->values[i], x[0]->base.type->base, type->base);
}

static void
fold_bitcast(ir_scalar *out, const ir_type *type, const ir_constant *const *x)
{
    for (uint32_t i = 0; i < type->components; i++)
        out[i] =
            ir_scalar_from_bits(ir_scalar_bits(x[0]->values[i], x[0]->base.type->base), type->base);
}

static void
fold_convert_saturate(ir_scalar *out, const ir_type *type, const ir_constant *const *x)
{
    for (uint32_t i = 0; i < type->components; i++)
        out[i] = ir_scalar_saturate(
            ir_scalar_convert(x[0]->values[i], x[0]->base.type->base, IR_BASE_DOUBLE), type->base);
}

static void
fold_pack_half(ir_scalar *out, const ir_type *type UNUSED, const ir_constant *const *x)
{
    out->u = ir_encode_real(x[0]->values[0].f, IR_BASE_FLOAT16) |
             (uint64_t)ir_encode_real(x[0]->values[1].f, IR_BASE_FLOAT16) << WORD_BITS / 2;
}

static void
fold_unpack_half(ir_scalar *out, const ir_type *type UNUSED, const ir_constant *const *x)
{
    out[0].f = ir_decode_real((uint16_t)x[0]->values[0].u, IR_BASE_FLOAT16);
    out[1].f = ir_decode_real((uint16_t)(x[0]->values[0].u >> WORD_BITS / 2), IR_BASE_FLOAT16);
}

/* The first component has the lowest bits. */
static void
fold_repack(ir_scalar *out, const ir_type *type, const ir_constant *const *x)
{
    const ir_type *from = x[0]->base.type;
    unsigned given = ir_bit_size(from->base), taken = ir_bit_size(type->base);
    for (uint32_t i = 0, at = 0; i < type->components; i++) {
        uint64_t bits = 0;
        for (unsigned filled = 0, run; filled < taken; filled += run, at += run) {
            bits |= ir_scalar_bits(x[0]->values[at / given], from->base) >> at % given << filled;
            run = MIN(given - at % given, taken - filled);
        }
        out[i] = ir_scalar_from_bits(bits, type->base);
    }
}

static const struct folder {
    component_folder *each;
    whole_folder *whole;
} folders[IR_OP_COUNT] = {
/* clang-format off */
#define EACH(name) {.each = fold_##name}
#define WHOLE(name) {.whole = fold_##name}
#define EXPANSION(name) {0}
#define NO_FOLDER {0}
/* clang-format on */
#define X(id, name, result, operands, class_bits, traits, folder, ...) folder,
    IR_OPERATIONS(X)
#undef X
};

const ir_scalar *
ir_evaluate(struct arena *arena, ir_op op, const ir_type *type, const ir_constant *const *operands)
{
    const struct folder *folder = &folders[op];
    if (!folder->each && !folder->whole)
        return NULL;
    ir_scalar *values = arena_alloc(arena, type->components * sizeof *values);
    if (folder->each)
        fold_each(folder->each, values, type, operands, ir_op_arity(op));
    else
        folder->whole(values, type, operands);
    return values;
}
