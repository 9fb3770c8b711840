#include "ir/scalar.h"

#include "util/real.h"

#include <math.h>

enum {
    FLOAT_SIGN = 31,
    DOUBLE_SIGN = 63,
    PAYLOAD_SHIFT = 52 - 23, /* the difference between the two significands' widths */
    FLOAT_PAYLOAD = 0x7fffff,
    FLOAT_INFINITY = 0x7f800000,
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    HALF_FRACTION_BITS = 10,
    HALF_PAYLOAD_SHIFT = 52 - 10,
    HALF_PAYLOAD = 0x3ff,
    HALF_LEAST_EXPONENT = -14,
};

static const uint64_t double_infinity = 0x7ff0000000000000U;

ir_scalar
ir_scalar_narrow(ir_scalar value, ir_base base)
{
    switch (base) {
    case IR_BASE_INT8:
        return (ir_scalar){.i = (int64_t)((uint8_t)value.u ^ BIT(7)) - BIT(7)};
    case IR_BASE_UINT8:
        return (ir_scalar){.u = (uint8_t)value.u};
    case IR_BASE_INT16:
        return (ir_scalar){.i = (int16_t)(uint16_t)value.u};
    case IR_BASE_UINT16:
        return (ir_scalar){.u = (uint16_t)value.u};
    case IR_BASE_FLOAT16:
        return isnan(value.f) ? value
                              : (ir_scalar){.f = ir_real_from_half(ir_half_from_real(value.f))};
    case IR_BASE_INT:
        return (ir_scalar){.i = (int32_t)(uint32_t)value.u};
    case IR_BASE_UINT:
        return (ir_scalar){.u = (uint32_t)value.u};
    case IR_BASE_FLOAT:
        return isnan(value.f) ? value : (ir_scalar){.f = (float)value.f};
    default:
        return value;
    }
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
    bool from_real = BIT(from) & IR_REALS, to_real = BIT(to) & IR_REALS;
    if (to == IR_BASE_BOOL)
        return (ir_scalar){.u = from_real ? value.f != 0.0 : value.u != 0};
    if (from_real && !to_real)
        value = (ir_scalar){.u = truncate_real(value.f)};
    if (to_real && !from_real)
        value = (ir_scalar){.f = round_integer(value, from, to)};
    return ir_scalar_narrow(value, to);
}

static uint64_t
bits_of_half(ir_scalar value)
{
    uint64_t payload = value.u >> HALF_PAYLOAD_SHIFT & HALF_PAYLOAD;
    return isnan(value.f)
               ? (signbit(value.f) ? HALF_SIGN : 0) | HALF_INFINITY | (payload ? payload : 1)
               : ir_half_from_real(value.f);
}

static ir_scalar
half_from_bits(uint16_t bits)
{
    ir_scalar value = {.f = ir_real_from_half(bits & ~(unsigned)HALF_PAYLOAD)};
    if (!isinf(value.f))
        return (ir_scalar){.f = ir_real_from_half(bits)};
    value.u |= (uint64_t)(bits & HALF_PAYLOAD) << HALF_PAYLOAD_SHIFT;
    return value;
}

uint64_t
ir_scalar_bits(ir_scalar value, ir_base base)
{
    if (base == IR_BASE_FLOAT16)
        return bits_of_half(value);
    if (base != IR_BASE_FLOAT)
        return value.u & UINT64_MAX >> (64 - ir_bit_size(base));
    if (isnan(value.f)) {
        uint64_t payload = value.u >> PAYLOAD_SHIFT & FLOAT_PAYLOAD;
        return value.u >> DOUBLE_SIGN << FLOAT_SIGN | FLOAT_INFINITY | (payload ? payload : 1);
    }
    float narrow = (float)value.f;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    return bits;
}

ir_scalar
ir_scalar_from_bits(uint64_t bits, ir_base base)
{
    if (base == IR_BASE_FLOAT16)
        return half_from_bits((uint16_t)bits);
    if (base != IR_BASE_FLOAT)
        return ir_scalar_narrow((ir_scalar){.u = bits}, base);
    uint32_t word = (uint32_t)bits;
    if ((word & FLOAT_INFINITY) == FLOAT_INFINITY) {
        uint64_t sign = word >> FLOAT_SIGN, payload = word & FLOAT_PAYLOAD;
        return (ir_scalar){.u = sign << DOUBLE_SIGN | double_infinity | payload << PAYLOAD_SHIFT};
    }
    float narrow;
    memcpy(&narrow, &word, sizeof narrow);
    return (ir_scalar){.f = narrow};
}

uint16_t
ir_half_from_real(double value)
{
    unsigned sign = signbit(value) ? HALF_SIGN : 0;
    if (isnan(value) || isinf(value))
        return (uint16_t)(sign | (isnan(value) ? HALF_NAN : HALF_INFINITY));
    int exponent;
    real_frexp(value, &exponent);
    exponent = value == 0.0 ? HALF_LEAST_EXPONENT : MAX(exponent - 1, HALF_LEAST_EXPONENT);
    /* The leading one, and a carry out of rounding, both add to the exponent as they should. */
    unsigned significand =
        (unsigned)real_round_even(real_ldexp(fabs(value), HALF_FRACTION_BITS - exponent));
    unsigned magnitude =
        ((unsigned)(exponent - HALF_LEAST_EXPONENT) << HALF_FRACTION_BITS) + significand;
    return (uint16_t)(sign | MIN(magnitude, (unsigned)HALF_INFINITY));
}

double
ir_real_from_half(uint16_t half)
{
    int exponent = (half & HALF_INFINITY) >> HALF_FRACTION_BITS;
    unsigned fraction = half & (BIT(HALF_FRACTION_BITS) - 1);
    double magnitude;
    if ((half & HALF_INFINITY) == HALF_INFINITY)
        magnitude = fraction ? NAN : INFINITY;
    else
        magnitude = real_ldexp(exponent ? fraction | BIT(HALF_FRACTION_BITS) : fraction,
                               MAX(exponent - 1, 0) + HALF_LEAST_EXPONENT - HALF_FRACTION_BITS);
    return half & HALF_SIGN ? -magnitude : magnitude;
}
