/* What the optimiser leaves of a shader, as SSA text. */
#pragma once

#include "support/support.h"

/*
 * The source is the rest of a fragment shader: IR text if it starts with a parenthesis, or else
 * GLSL. It sees inputs `float x, y`, `int i, j` and `vec4 v, w`, outputs `float f`, `int k` and
 * `vec4 color`, and `sampler2D picture`. Without a main() of its own, it is the body of one.
 */
const char *optimized_ssa(const char *source);
/* For what only the encoder decides. */
const char *optimized_assembly(const char *source);
/* Of a whole shader. As with those two, its SPIR-V must pass spirv-val. */
const char *optimized_ssa_of(glir_stage stage, const char *source);

/*
 * The functions in SSA text, from the first line within main(), with "; " between the lines. A load
 * of one of the inputs above is left out, and the input's name stands for it. The other values are
 * numbered again.
 */
const char *code_in(const char *ssa);

struct optimization {
    const char *source, *code;
};

void assert_optimizations(const struct optimization *rows, size_t count);

#define CODE(...) #__VA_ARGS__
#define ASSERT_OPTIMIZATIONS(...)                                    \
    assert_optimizations((const struct optimization[]){__VA_ARGS__}, \
                         COUNT_OF(((const struct optimization[]){__VA_ARGS__})))
