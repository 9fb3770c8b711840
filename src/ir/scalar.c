/*
 * The components of constants: keeping them within their type, converting them, and their bits. All
 * goes by the columns of scalars.def. A real's format is IEEE 754's with the row's widths,
 * but for the patterns that the row says are no numbers, and for the two ODD_REALS.
 */
#include "ir/scalar.h"

#include "util/real.h"

#include <math.h>

enum { DOUBLE_FRACTION_BITS = 52, NARROW_REALS = IR_FLOATING & ~IR_DOUBLES };
enum { ODD_REALS = IR_UE8M0S | IR_MXINT8S, UE8M0_BIAS = 127 };

struct format {
    int fraction_bits, least_exponent;
    uint64_t fraction, exponent, sign; /* masks */
    /* Magnitudes. Where a format lacks one of the last two, all ones stand in for it. */
    uint64_t greatest, infinity, nan;
};

static struct format
format_of(ir_base base)
{
    int fraction_bits = ir_base_infos[base].fraction_bits, sign_at = (int)ir_bit_size(base) - 1;
    uint64_t sign = (uint64_t)1 << sign_at, one = (uint64_t)1 << fraction_bits;
    struct format format = {.fraction_bits = fraction_bits,
                            .least_exponent = 2 - (1 << (sign_at - fraction_bits - 1)),
                            .fraction = one - 1,
                            .exponent = sign - one,
                            .sign = sign};
    ir_specials specials = ir_base_infos[base].specials;
    format.infinity = specials == IR_SPECIALS_IEEE ? format.exponent : sign - 1;
    format.nan = format.infinity | one / 2;
    format.greatest = format.infinity - (specials != IR_SPECIALS_NONE);
    return format;
}

/* As in glslc, a scale is rounded down, and a fixed point stops at the same size either way. */
RARE static uint64_t
encode_odd_real(double value, ir_base base)
{
    if (ir_base_infos[base].specials == IR_SPECIALS_FIXED_POINT) {
        double steps = isnan(value)
                           ? 0
                           : real_round_even(real_ldexp(value, ir_base_infos[base].fraction_bits));
        return (uint8_t)(int)(steps < INT8_MIN ? -INT8_MAX : MIN(steps, INT8_MAX));
    }
    if (!isfinite(value) || value <= 0)
        return value <= 0 ? 0 : UINT8_MAX;
    int exponent;
    real_frexp(value, &exponent);
    return (uint64_t)MIN(MAX(exponent - 1 + UE8M0_BIAS, 0), UINT8_MAX);
}

RARE static double
decode_odd_real(uint8_t bits, ir_base base)
{
    if (ir_base_infos[base].specials == IR_SPECIALS_FIXED_POINT)
        return real_ldexp(bits > INT8_MAX ? bits - UINT8_MAX - 1 : bits,
                          -ir_base_infos[base].fraction_bits);
    return bits == UINT8_MAX ? NAN : real_ldexp(1, bits - UE8M0_BIAS);
}

uint64_t
ir_encode_real(double value, ir_base base)
{
    if (BIT(base) & ODD_REALS)
        return encode_odd_real(value, base);
    struct format format = format_of(base);
    uint64_t sign = signbit(value) ? format.sign : 0;
    if (isnan(value) || isinf(value))
        return sign | (isnan(value) ? format.nan : format.infinity);
    int exponent;
    real_frexp(value, &exponent);
    exponent = value == 0.0 ? format.least_exponent : MAX(exponent - 1, format.least_exponent);
    /* The leading one, and a carry out of rounding, both add to the exponent as they should. */
    uint64_t significand =
        (uint64_t)real_round_even(real_ldexp(fabs(value), format.fraction_bits - exponent));
    uint64_t magnitude =
        ((uint64_t)(exponent - format.least_exponent) << format.fraction_bits) + significand;
    return sign | MIN(magnitude, format.infinity);
}

double
ir_decode_real(uint64_t bits, ir_base base)
{
    if (BIT(base) & ODD_REALS)
        return decode_odd_real((uint8_t)bits, base);
    struct format format = format_of(base);
    int exponent = (int)((bits & format.exponent) >> format.fraction_bits);
    uint64_t fraction = bits & format.fraction;
    double magnitude = fraction ? NAN : INFINITY;
    if ((bits & (format.sign - 1)) <= format.greatest)
        magnitude = real_ldexp((double)(exponent ? fraction + format.fraction + 1 : fraction),
                               MAX(exponent - 1, 0) + format.least_exponent - format.fraction_bits);
    return bits & format.sign ? -magnitude : magnitude;
}

ir_scalar
ir_scalar_saturate(ir_scalar value, ir_base base)
{
    double greatest = ir_decode_real(format_of(base).greatest, base);
    if (fabs(value.f) > greatest)
        value.f = copysign(greatest, value.f);
    return ir_scalar_narrow(value, base);
}

ir_scalar
ir_scalar_narrow(ir_scalar value, ir_base base)
{
    uint64_t sign = (uint64_t)1 << (ir_bit_size(base) - 1), low = value.u & (sign | (sign - 1));
    if (BIT(base) & IR_INTEGERS)
        return (ir_scalar){.u = BIT(base) & IR_SIGNED ? (low ^ sign) - sign : low};
    if (!(BIT(base) & NARROW_REALS) ||
        (isnan(value.f) && ir_base_infos[base].specials && !(BIT(base) & ODD_REALS)))
        return value;
    return (ir_scalar){.f = base == IR_BASE_FLOAT
                                ? (float)value.f
                                : ir_decode_real(ir_encode_real(value.f, base), base)};
}

/* Modulo 2 to the 64, which is right for every value that some integer type has. */
static uint64_t
truncate_real(double value)
{
    if (!(fabs(value) < 0x1p64))
        return 0;
    return value < 0 ? 0 - (uint64_t)-value : (uint64_t)value;
}

/* Straight to its own width, since rounding twice can give another result than rounding once. */
static double
round_integer(ir_scalar value, ir_base from, ir_base to)
{
    if (to == IR_BASE_FLOAT)
        return BIT(from) & IR_SIGNED ? (float)value.i : (float)value.u;
    return BIT(from) & IR_SIGNED ? (double)value.i : (double)value.u;
}

ir_scalar
ir_scalar_convert(ir_scalar value, ir_base from, ir_base to)
{
    bool from_real = BIT(from) & IR_FLOATING, to_real = BIT(to) & IR_FLOATING;
    /* SPV_KHR_bfloat16 has it rounded twice. */
    if (to == IR_BASE_BFLOAT16)
        return ir_scalar_narrow(ir_scalar_convert(value, from, IR_BASE_FLOAT), to);
    if (to == IR_BASE_BOOL)
        return (ir_scalar){.u = from_real ? value.f != 0.0 : value.u != 0};
    if (from_real && !to_real)
        value = (ir_scalar){.u = truncate_real(value.f)};
    if (to_real && !from_real)
        value = (ir_scalar){.f = round_integer(value, from, to)};
    return ir_scalar_narrow(value, to);
}

uint64_t
ir_scalar_bits(ir_scalar value, ir_base base)
{
    if (!(BIT(base) & NARROW_REALS))
        return value.u & UINT64_MAX >> (64 - ir_bit_size(base));
    if (isnan(value.f) && !(BIT(base) & ODD_REALS)) {
        struct format format = format_of(base);
        uint64_t payload =
            value.u >> (DOUBLE_FRACTION_BITS - format.fraction_bits) & format.fraction;
        return (signbit(value.f) ? format.sign : 0) | format.infinity | (payload ? payload : 1);
    }
    /* The processor is quicker at the commonest. */
    union {
        float real;
        uint32_t bits;
    } narrow = {(float)value.f};
    return base == IR_BASE_FLOAT ? narrow.bits : ir_encode_real(value.f, base);
}

ir_scalar
ir_scalar_from_bits(uint64_t bits, ir_base base)
{
    if (!(BIT(base) & NARROW_REALS))
        return ir_scalar_narrow((ir_scalar){.u = bits}, base);
    struct format format = format_of(base);
    ir_scalar value = {.f = ir_decode_real(bits & ~format.fraction, base)};
    if (!isinf(value.f))
        return (ir_scalar){.f = ir_decode_real(bits, base)};
    value.u |= (bits & format.fraction) << (DOUBLE_FRACTION_BITS - format.fraction_bits);
    return value;
}
