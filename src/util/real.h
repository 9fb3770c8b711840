/* The functions of <math.h> that glir needs, with the same results on every machine. */
#pragma once

/* These are exact for every double, whatever rounding mode the embedder has set. */
double real_trunc(double x);
double real_floor(double x);
double real_ceil(double x);
double real_round_even(double x);
double real_frexp(double x, int *exponent);
/* Rounds only if the result is a denormal or too large. */
double real_ldexp(double x, int exponent);

/*
 * These take values that a float can hold, and give results that are to be rounded to a float or
 * less. Zeros, infinities and arguments outside the domain are as in C, but for a NaN's bits.
 */
double real_sin(double x);
double real_cos(double x);
double real_tan(double x);
double real_asin(double x);
double real_acos(double x);
double real_atan(double x);
double real_atan2(double y, double x);
double real_sinh(double x);
double real_cosh(double x);
double real_tanh(double x);
double real_asinh(double x);
double real_acosh(double x);
double real_atanh(double x);
double real_exp(double x);
double real_exp2(double x);
double real_log(double x);
double real_log2(double x);
double real_pow(double x, double y);
