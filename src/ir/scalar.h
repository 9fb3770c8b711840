/* The components of constants. */
#pragma once

#include "ir/type.h"

/*
 * Every type is held at the greatest width, and kept within its own: a float is rounded to one, an
 * int is sign-extended, a uint is zero-extended, and a bool is 0 or 1.
 */
typedef union ir_scalar {
    int64_t i;
    uint64_t u;
    double f;
} ir_scalar;

/* Brings the result of arithmetic at the greatest width back within the type. */
ir_scalar ir_scalar_narrow(ir_scalar value, ir_base base);
/* The same for a real, but what is too large becomes the greatest number of its sign. */
ir_scalar ir_scalar_saturate(ir_scalar value, ir_base base);
/* As a constructor does. What the language leaves undefined gives some value, and never traps. */
ir_scalar ir_scalar_convert(ir_scalar value, ir_base from, ir_base to);

/* The encoding at the type's own width. A NaN keeps its payload both ways. */
uint64_t ir_scalar_bits(ir_scalar value, ir_base base);
ir_scalar ir_scalar_from_bits(uint64_t bits, ir_base base);

/* For a real that is narrower than a double. These round to nearest, and know only one NaN. What is
 * too large becomes infinite, or a NaN in a format without infinity, or else the greatest number.
 */
uint64_t ir_encode_real(double value, ir_base base);
double ir_decode_real(uint64_t bits, ir_base base);
