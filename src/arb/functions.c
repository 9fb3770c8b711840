/*
 * The functions that the machine lacks, from those that it has. ir/polynomials.h says how the
 * coefficients were found.
 *
 * No call has two arguments that both make instructions: C would leave their order open.
 */
#include "arb/graph.h"
#include "ir/polynomials.h"

RARE_FILE

#define FUNCTION(name) arb_vector arb_function_##name(arb_graph *graph UNUSED, const arb_vector *x)
#define CALL(name, ...) arb_function_##name(graph, (const arb_vector[]){__VA_ARGS__})
#define POLYNOMIAL(at, ...)                             \
    polynomial(graph, at, (const float[]){__VA_ARGS__}, \
               sizeof((const float[]){__VA_ARGS__}) / sizeof(float))

static const arb_vector zero = {1, {ARB_ZERO}}, one = {1, {ARB_ONE}};

/* The coefficients ascend. */
static arb_vector
polynomial(arb_graph *graph, arb_vector at, const float *coefficients, size_t count)
{
    arb_vector sum = zero;
    while (count--)
        sum = ARB(MAD, sum, at, ARB_NUMBER(coefficients[count]));
    return sum;
}

static arb_vector
with_sign_of(arb_graph *graph, arb_vector size, arb_vector sign)
{
    arb_vector is_negative = ARB(SLT, sign, zero);
    if (graph->is_fragment)
        return arb_select(graph, is_negative, arb_minus(size), size);
    return ARB(MUL, size, ARB(MAD, is_negative, ARB_NUMBER(-2), one));
}

/* ---- Logic */

FUNCTION(not )
{
    return arb_not(graph, x[0]);
}

FUNCTION(and)
{
    return arb_and(graph, x[0], x[1]);
}

FUNCTION(or)
{
    return arb_or(graph, x[0], x[1]);
}

FUNCTION(select)
{
    return arb_select(graph, x[0], x[1], x[2]);
}

FUNCTION(greater)
{
    return ARB(SLT, x[1], x[0]);
}

FUNCTION(less_equal)
{
    return ARB(SGE, x[1], x[0]);
}

FUNCTION(equal)
{
    return arb_equal(graph, x[0], x[1]);
}

FUNCTION(not_equal)
{
    return arb_not(graph, arb_equal(graph, x[0], x[1]));
}

/* ---- Arithmetic */

FUNCTION(neg)
{
    return arb_minus(x[0]);
}

FUNCTION(sub)
{
    return ARB(ADD, x[0], arb_minus(x[1]));
}

FUNCTION(div)
{
    return ARB(MUL, x[0], ARB(RCP, x[1]));
}

FUNCTION(mod)
{
    return ARB(MAD, arb_minus(x[1]), ARB(FLR, CALL(div, x[0], x[1])), x[0]);
}

/* Of integers. The half keeps an inexact reciprocal from reaching the next whole number. */
FUNCTION(quotient)
{
    arb_vector dividend = ARB(ADD, ARB(ABS, x[0]), ARB_NUMBER(0.5));
    arb_vector size = ARB(FLR, CALL(div, dividend, ARB(ABS, x[1])));
    return with_sign_of(graph, size, ARB(MUL, x[0], x[1]));
}

/* With the sign of the divisor, as in SPIR-V: GLSL leaves that open. */
FUNCTION(remainder)
{
    arb_vector half = with_sign_of(graph, ARB_NUMBER(0.5), x[1]);
    return ARB(MAD, arb_minus(x[1]), ARB(FLR, CALL(div, ARB(ADD, x[0], half), x[1])), x[0]);
}

FUNCTION(sign)
{
    arb_vector is_positive = ARB(SLT, zero, x[0]);
    return CALL(sub, is_positive, ARB(SLT, x[0], zero));
}

FUNCTION(mix)
{
    if (graph->is_fragment)
        return ARB(LRP, x[2], x[1], x[0]);
    /* Exact at both ends, which x + a * (y - x) is not. */
    return ARB(MAD, x[1], x[2], ARB(MAD, arb_minus(x[0]), x[2], x[0]));
}

/* ---- Rounding */

FUNCTION(ceil)
{
    return arb_minus(ARB(FLR, arb_minus(x[0])));
}

FUNCTION(trunc)
{
    return with_sign_of(graph, ARB(FLR, ARB(ABS, x[0])), x[0]);
}

FUNCTION(signed_fract)
{
    return CALL(sub, x[0], CALL(trunc, x[0]));
}

FUNCTION(round)
{
    arb_vector below = ARB(FLR, x[0]);
    return ARB(ADD, below, ARB(SGE, ARB(FRC, x[0]), ARB_NUMBER(0.5)));
}

/* Only a tie that has an even number below it is a quarter of the way from one such to the next. */
FUNCTION(round_even)
{
    arb_vector nearest = CALL(round, x[0]);
    arb_vector way = ARB(FRC, ARB(MUL, x[0], ARB_NUMBER(0.5)));
    return CALL(sub, nearest, arb_equal(graph, way, ARB_NUMBER(0.25)));
}

/* ---- Powers */

FUNCTION(sqrt)
{
    return ARB(RCP, ARB(RSQ, x[0]));
}

FUNCTION(exp)
{
    return ARB(EX2, ARB(MUL, x[0], ARB_NUMBER(1 / IR_LN_2)));
}

FUNCTION(log)
{
    return ARB(MUL, ARB(LG2, x[0]), ARB_NUMBER(IR_LN_2));
}

static arb_vector
half_exponential(arb_graph *graph, arb_vector power)
{
    return ARB(EX2, ARB(MAD, power, ARB_NUMBER(1 / IR_LN_2), arb_minus(one)));
}

FUNCTION(sinh)
{
    arb_vector rising = half_exponential(graph, x[0]);
    return CALL(sub, rising, half_exponential(graph, arb_minus(x[0])));
}

FUNCTION(cosh)
{
    arb_vector rising = half_exponential(graph, x[0]);
    return ARB(ADD, rising, half_exponential(graph, arb_minus(x[0])));
}

/* Beyond 10 it is 1 to a float's precision, and the power would soon overflow. */
FUNCTION(tanh)
{
    arb_vector power = ARB(EX2, ARB(MUL, ARB(MIN, x[0], ARB_NUMBER(10)), ARB_NUMBER(2 / IR_LN_2)));
    arb_vector above = CALL(sub, power, one);
    return CALL(div, above, ARB(ADD, power, one));
}

FUNCTION(asinh)
{
    arb_vector root = CALL(sqrt, ARB(MAD, x[0], x[0], one));
    return with_sign_of(graph, CALL(log, ARB(ADD, ARB(ABS, x[0]), root)), x[0]);
}

FUNCTION(acosh)
{
    return CALL(log, ARB(ADD, x[0], CALL(sqrt, ARB(MAD, x[0], x[0], arb_minus(one)))));
}

FUNCTION(atanh)
{
    arb_vector above = ARB(ADD, one, x[0]);
    return ARB(MUL, ARB(LG2, CALL(div, above, CALL(sub, one, x[0]))), ARB_NUMBER(IR_LN_2 / 2));
}

/* ---- Angles */

FUNCTION(radians)
{
    return ARB(MUL, x[0], ARB_NUMBER(IR_PI / 180));
}

FUNCTION(degrees)
{
    return ARB(MUL, x[0], ARB_NUMBER(180 / IR_PI));
}

/* For a vertex program, which has no SIN. `phase` is in whole turns. Error: 2e-7. */
static arb_vector
sine_wave(arb_graph *graph, arb_vector angle, double phase)
{
    arb_vector turns = ARB(MAD, angle, ARB_NUMBER(1 / (2 * IR_PI)), ARB_NUMBER(phase));
    arb_vector rest = CALL(sub, turns, ARB(FLR, ARB(ADD, turns, ARB_NUMBER(0.5))));
    return ARB(MUL, rest,
               POLYNOMIAL(ARB(MUL, rest, rest), 6.28318491F, -41.3415883F, 81.5999136F,
                          -76.6141403F, 41.3413654F, -12.4688186F));
}

FUNCTION(sin)
{
    return graph->is_fragment ? ARB(SIN, x[0]) : sine_wave(graph, x[0], 0);
}

FUNCTION(cos)
{
    return graph->is_fragment ? ARB(COS, x[0]) : sine_wave(graph, x[0], 0.25);
}

FUNCTION(tan)
{
    arb_vector sine = CALL(sin, x[0]);
    return CALL(div, sine, CALL(cos, x[0]));
}

FUNCTION(asin)
{
    arb_vector size = ARB(ABS, x[0]);
    arb_vector factor = POLYNOMIAL(size, IR_ARC_COSINE_FACTOR);
    arb_vector root = CALL(sqrt, CALL(sub, one, size));
    return with_sign_of(graph, ARB(MAD, arb_minus(root), factor, ARB_NUMBER(IR_PI / 2)), x[0]);
}

FUNCTION(acos)
{
    return CALL(sub, ARB_NUMBER(IR_PI / 2), CALL(asin, x[0]));
}

/* `angle`, or where the condition holds what it lacks of `whole`. */
static arb_vector
mirrored(arb_graph *graph, arb_vector angle, double whole, arb_vector condition)
{
    return ARB(ABS, ARB(MAD, condition, ARB_NUMBER(-whole), angle));
}

/* Works in the first eighth of a turn, and mirrors that. */
FUNCTION(atan2)
{
    arb_vector rise = ARB(ABS, x[0]), run = ARB(ABS, x[1]);
    arb_vector shorter = ARB(MIN, rise, run);
    arb_vector slope = CALL(div, shorter, ARB(MAX, rise, run));
    arb_vector angle = ARB(MUL, slope, POLYNOMIAL(ARB(MUL, slope, slope), IR_ARC_TANGENT_FACTOR));
    angle = mirrored(graph, angle, IR_PI / 2, ARB(SLT, run, rise));
    angle = mirrored(graph, angle, IR_PI, ARB(SLT, x[1], zero));
    return with_sign_of(graph, angle, x[0]);
}

FUNCTION(atan)
{
    return CALL(atan2, x[0], one);
}
