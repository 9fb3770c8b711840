/*
 * For the backends whose machines lack some functions. Each polynomial interpolates its function
 * at Chebyshev's nodes. The coefficients ascend, and the comment gives the greatest error.
 */
#pragma once

#define IR_PI 3.14159265358979323846
#define IR_LN_2 0.69314718055994530942

/* From 0 to 1, acos(x) is sqrt(1 - x) times this of x. Error: 3e-6. */
#define IR_ARC_COSINE_FACTOR \
    (float)(IR_PI / 2), -0.214594F, 0.0886508202F, -0.0473548461F, 0.0222749288F, -0.00556415173F

/* From 0 to 1, atan(x) is x times this of x * x. Error: 5e-7. */
#define IR_ARC_TANGENT_FACTOR                                                              \
    0.999999226F, -0.33325678F, 0.198720403F, -0.134478641F, 0.083126453F, -0.0363604309F, \
        0.00764835393F
