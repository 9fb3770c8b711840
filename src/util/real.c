/*
 * Elementary functions for constant folding. C libraries round sin() and its kin each in their own
 * way, so these use only what IEEE 754 defines to the bit: + - * / and sqrt(). Each brings its
 * argument near zero by an identity, and sums one of two power series there. That is good to some
 * 50 bits, so the rounding to a float's 24 is the correct one for all but a few arguments in 2^32.
 * The exact functions are here too, so that a program need not load libm for them.
 */
#include "util/real.h"

#include "util/common.h"

#include <float.h>
#include <math.h>

enum { FRACTION_BITS = DBL_MANT_DIG - 1, BIAS = DBL_MAX_EXP - 1, PAST_ANY_EXPONENT = 1100 };

/* The first part of ln 2 has 32 bits, so that its product with an exponent is exact. */
static const double ln2_high = 0x1.62e42feep-1, ln2_low = 0x1.a39ef35793c76p-33;

double
real_trunc(double x)
{
    return fabs(x) < 0x1p52 ? copysign((double)(int64_t)x, x) : x;
}

double
real_floor(double x)
{
    return real_trunc(x) > x ? real_trunc(x) - 1 : real_trunc(x);
}

double
real_ceil(double x)
{
    return -real_floor(-x);
}

double
real_round_even(double x)
{
    double whole = real_trunc(x), rest = fabs(x - whole);
    return rest > 0.5 || (rest == 0.5 && (int64_t)whole % 2) ? whole + copysign(1, x) : whole;
}

/* x * 2^exponent, in two steps of which only the second can round. */
static double
scale(double x, int exponent)
{
    union {
        uint64_t bits;
        double value;
    } first = {(uint64_t)(BIAS + exponent / 2) << FRACTION_BITS},
      second = {(uint64_t)(BIAS + exponent - exponent / 2) << FRACTION_BITS};
    return x * first.value * second.value;
}

double
real_frexp(double x, int *exponent)
{
    int shift = fabs(x) < DBL_MIN ? DBL_MANT_DIG : 0;
    double normal = fabs(scale(x, shift));
    uint64_t bits;
    memcpy(&bits, &normal, sizeof bits);
    *exponent = x != 0 && isfinite(x) ? (int)(bits >> FRACTION_BITS) - BIAS + 1 - shift : 0;
    return scale(x, -*exponent);
}

double
real_ldexp(double x, int exponent)
{
    int own;
    double significand = real_frexp(x, &own);
    int64_t sum = (int64_t)own + exponent;
    return scale(significand, (int)MAX(MIN(sum, PAST_ANY_EXPONENT), -PAST_ANY_EXPONENT));
}

/*
 * The sum of z^k / (2k + parity)!, for |z| <= 1. With z = x^2, that is cosh x for a parity of 0,
 * and sinh x / x for 1. With z = -x^2 it is cos x, and sin x / x.
 */
static double
factorial_series(double z, int parity)
{
    double sum = 1;
    for (int n = 18 + parity; n > 1; n -= 2)
        sum = 1 + z * sum / (n * (n - 1));
    return sum;
}

/* The sum of z^k / (2k + 1), for |z| <= 0.04: atanh x / x with z = x^2, atan x / x with -x^2. */
static double
odd_series(double z)
{
    double sum = 0;
    for (int n = 23; n > 0; n -= 2)
        sum = 1.0 / n + z * sum;
    return sum;
}

/*
 * sin(x + quarters * pi / 2). Payne and Hanek's reduction: a float times 24 bits of 2 / pi is
 * exact, so the whole quarter turns drop out of each product with no loss, however large x is.
 */
static double
turned_sine(double x, unsigned quarters)
{
    static const double two_over_pi[] = {0xa2f983p-24,  0x6e4e44p-48,  0x1529fcp-72,
                                         0x2757d1p-96,  0xf534ddp-120, 0xc0db62p-144,
                                         0x95993cp-168, 0x439041p-192, 0xfe5163p-216};
    if (!isfinite(x))
        return NAN;
    if (fabs(x) > M_PI_4) {
        double rest = 0;
        for (size_t i = 0; i < COUNT_OF(two_over_pi); i++) {
            double product = x * two_over_pi[i];
            rest += product - 4 * real_trunc(product / 4);
            quarters += (unsigned)(int)real_round_even(rest);
            rest -= real_round_even(rest);
        }
        x = rest * M_PI_2;
    }
    double value = quarters & 1 ? factorial_series(-x * x, 0) : x * factorial_series(-x * x, 1);
    return quarters & 2 ? -value : value;
}

/* For 0 <= x <= 1. Halving the angle twice brings x within the series' reach. */
static double
small_arctangent(double x)
{
    x /= 1 + sqrt(1 + x * x);
    x /= 1 + sqrt(1 + x * x);
    return 4 * x * odd_series(-x * x);
}

double
real_atan2(double y, double x)
{
    if (isnan(x) || isnan(y))
        return NAN;
    double rise = fabs(y), run = fabs(x);
    double angle = rise == 0     ? 0
                   : rise == run ? M_PI_4
                   : rise < run  ? small_arctangent(rise / run)
                                 : M_PI_2 - small_arctangent(run / rise);
    return copysign(signbit(x) ? M_PI - angle : angle, y);
}

/* 2^whole * e^rest, for |rest| <= 1 or a power that is out of range anyway. */
static double
exponential(double whole, double rest)
{
    if (!(fabs(whole) < PAST_ANY_EXPONENT))
        return isnan(whole) ? NAN : whole > 0 ? INFINITY : 0;
    double z = rest * rest;
    return scale(factorial_series(z, 0) + rest * factorial_series(z, 1), (int)whole);
}

double
real_exp(double x)
{
    double whole = real_round_even(x / M_LN2);
    return exponential(whole, x - whole * ln2_high - whole * ln2_low);
}

/* ln(1 + x), which is 2 atanh(x / (2 + x)), for -1/3 <= x <= 1/2. */
static double
small_logarithm(double x)
{
    double ratio = x / (2 + x);
    return 2 * ratio * odd_series(ratio * ratio);
}

/* To the base of which `of_two` is the logarithm of 2, and `of_e` that of e. */
static double
logarithm(double x, double of_two, double of_e)
{
    if (x <= 0 || !isfinite(x))
        return x == 0 ? -INFINITY : x > 0 ? INFINITY : NAN;
    int exponent;
    real_frexp(x * M_SQRT1_2, &exponent);
    return exponent * of_two + small_logarithm(scale(x, -exponent) - 1) * of_e;
}

/* ln(1 + x) for x >= 0, without the loss of a small x in the sum. */
static double
log_one_plus(double x)
{
    return x <= 0.5 ? small_logarithm(x) : real_log(1 + x);
}

/*
 * For x >= 0. Only a small power of a short number, or of its exact root, can lie just halfway
 * between two floats. Multiplication gets those exactly, so that they round as they should.
 */
static double
power(double x, double y)
{
    enum { SMALL_POWER = 32 };
    while (y != real_trunc(y) && fabs(y) < SMALL_POWER && sqrt(x) == (float)sqrt(x)) {
        x = sqrt(x);
        y *= 2;
    }
    if (y != real_trunc(y) || fabs(y) > SMALL_POWER)
        return real_exp2(y * real_log2(x));
    double product = 1;
    for (int count = (int)fabs(y); count > 0; count--)
        product *= x;
    return y < 0 ? 1 / product : product;
}

double
real_pow(double x, double y)
{
    bool is_whole = y == real_trunc(y), is_odd = is_whole && y / 2 != real_trunc(y / 2);
    if (x == 1 || (x == -1 && isinf(y)))
        return 1;
    if (x < 0 && isfinite(x) && !is_whole)
        return NAN;
    return is_odd ? copysign(power(fabs(x), y), x) : power(fabs(x), y);
}

/* The rest are identities. */
/* clang-format off */
double real_sin(double x) { return turned_sine(x, 0); }
double real_cos(double x) { return turned_sine(x, 1); }
double real_tan(double x) { return real_sin(x) / real_cos(x); }
double real_asin(double x) { return real_atan2(x, sqrt((1 - x) * (1 + x))); }
double real_acos(double x) { return real_atan2(sqrt((1 - x) * (1 + x)), x); }
double real_atan(double x) { return real_atan2(x, 1); }
double real_exp2(double x) { return exponential(real_trunc(x), (x - real_trunc(x)) * M_LN2); }
double real_log(double x) { return logarithm(x, M_LN2, 1); }
double real_log2(double x) { return logarithm(x, 1, M_LOG2E); }
double real_cosh(double x) { return (real_exp(x) + real_exp(-x)) / 2; }
double real_tanh(double x) { return fabs(x) > 20 ? copysign(1, x) : real_sinh(x) / real_cosh(x); }
double real_acosh(double x) { return x < 1 ? NAN : log_one_plus(x - 1 + sqrt(x * x - 1)); }
/* clang-format on */

double
real_sinh(double x)
{
    return fabs(x) < 1 ? x * factorial_series(x * x, 1) : (real_exp(x) - real_exp(-x)) / 2;
}

double
real_asinh(double x)
{
    return isinf(x) ? x : copysign(log_one_plus(fabs(x) + x * x / (1 + sqrt(1 + x * x))), x);
}

double
real_atanh(double x)
{
    return fabs(x) > 1 ? NAN : copysign(log_one_plus(2 * fabs(x) / (1 - fabs(x))) / 2, x);
}
