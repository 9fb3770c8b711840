/* What the optimiser leaves of a fragment shader. */
#pragma once

#include "support/support.h"

/*
 * The source sees inputs `float x, y`, `int i, j` and `vec4 v, w`, outputs `float f`, `int k` and
 * `vec4 color`, and `sampler2D picture`. Without a main() of its own, it is the body of one.
 */
const char *optimized_assembly(const char *source);

/*
 * The instructions in functions, by their names without `Op`. Labels and plain branches are left
 * out, as are loads of inputs, and the `Return` that ends the last function.
 */
const char *steps_in(const char *assembly);

struct optimization {
    const char *source, *steps;
};

void assert_optimizations(const struct optimization *rows, size_t count);

#define CODE(...) #__VA_ARGS__
#define ASSERT_OPTIMIZATIONS(...)                                    \
    assert_optimizations((const struct optimization[]){__VA_ARGS__}, \
                         COUNT_OF(((const struct optimization[]){__VA_ARGS__})))
