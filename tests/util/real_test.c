#include "support/support.h"
#include "util/real.h"

#include <float.h>
#include <limits.h>
#include <math.h>

enum { TRIALS = 20000 };

static const float edges[] = {0,        -0.0F,   1,      -1,       0.5F,      -0.5F,
                              2,        -2,      3,      -3,       2.5F,      FLT_MAX,
                              -FLT_MAX, FLT_MIN, 1e-45F, INFINITY, -INFINITY, NAN};

/* The edges first; then by turns any float at all, and one of everyday size. */
static float
argument(unsigned trial, uint64_t *seed)
{
    union {
        uint32_t bits;
        float value;
    } any = {(uint32_t)next_random(seed)};
    if (trial < COUNT_OF(edges))
        return edges[trial];
    return trial % 2 ? any.value : (float)(any.bits % 200001) / 8192 - 12;
}

static bool
is_same(double a, double b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

/* Far closer than two floats lie, yet with room for the C library's own error. */
static void
assert_near(const char *name, double x, double y, double found, double wanted)
{
    if (!is_same((float)found, (float)wanted) && !(fabs(found / wanted - 1) < 0x1p-44))
        fail_test("%s of %a and %a is %a, not %a", name, x, y, found, wanted);
}

/* musl 1.2.3 gives a number for some that are far below 1. */
static double
host_acosh(double x)
{
    return x < 1 ? NAN : acosh(x);
}

TEST(functions_of_one_argument_agree_with_the_c_library)
{
    /* clang-format off */
#define PAIR(name) {#name, real_##name, name}
    static const struct { const char *name; double (*own)(double), (*host)(double); } pairs[] = {
        PAIR(sin), PAIR(cos), PAIR(tan), PAIR(asin), PAIR(acos), PAIR(atan), PAIR(exp), PAIR(exp2),
        PAIR(sinh), PAIR(cosh), PAIR(tanh), PAIR(asinh), PAIR(atanh), PAIR(log), PAIR(log2),
        {"acosh", real_acosh, host_acosh}};
    /* clang-format on */
    uint64_t seed = 1;
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        double x = argument(trial, &seed);
        for (size_t i = 0; i < COUNT_OF(pairs); i++)
            assert_near(pairs[i].name, x, 0, pairs[i].own(x), pairs[i].host(x));
    }
}

TEST(functions_of_two_agree_with_it)
{
    uint64_t seed = 2;
    for (unsigned i = 0; i < 200; i++) {
        for (unsigned j = 0; j < 200; j++) {
            double x = argument(i, &seed), y = argument(j, &seed);
            assert_near("pow", x, y, real_pow(x, y), pow(x, y));
            assert_near("atan2", x, y, real_atan2(x, y), atan2(x, y));
        }
    }
}

TEST(the_exact_functions_are_exact_for_doubles)
{
    uint64_t seed = 3;
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        int shift = (int)(next_random(&seed) % 4400) - 2200, own, host;
        double x = ldexp(argument(trial, &seed), trial % 3 || trial < COUNT_OF(edges) ? 0 : shift);
        assert_true(is_same(real_trunc(x), trunc(x)) && is_same(real_round_even(x), rint(x)));
        assert_true(is_same(real_floor(x), floor(x)) && is_same(real_ceil(x), ceil(x)));
        assert_true(is_same(real_ldexp(x / 3, -shift), ldexp(x / 3, -shift)));
        assert_true(is_same(real_frexp(x, &own), frexp(x, &host)));
        assert_int_equal(own, isfinite(x) ? host : 0);
    }
    assert_true(real_ldexp(2, INT_MAX) == INFINITY && real_ldexp(0.25, INT_MIN) == 0);
}

TEST(a_result_that_is_a_short_number_is_exact)
{
    assert_true(real_pow(2, 10) == 1024 && real_pow(10, 2) == 100 && real_pow(-2, -3) == -0.125);
    assert_true(real_log2(8) == 3 && real_exp2(3) == 8 && real_exp(0) == 1 && real_log(1) == 0);
    /* Each of these lies just halfway between two floats. */
    assert_true(real_pow(4097, 2) == 16785409 && real_pow(257 * 257, 1.5) == 16974593);
    assert_true(real_exp2(-150) == 0x1p-150 && real_pow(8, -50) == 0x1p-150);
}

RUN_TESTS(WITH(functions_of_one_argument_agree_with_the_c_library),
          WITH(functions_of_two_agree_with_it), WITH(the_exact_functions_are_exact_for_doubles),
          WITH(a_result_that_is_a_short_number_is_exact))
