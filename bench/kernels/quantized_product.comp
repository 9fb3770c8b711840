// A quantised matrix times a vector. Each workgroup takes ROWS rows.
#version 450
#include "data.glsl"
#include "blocks.glsl"
#include "reduce.glsl"

layout(constant_id = 0) const uint ROWS = 1;

void main() {
    const uint QUADS = 2, SHARING = BLOCK / 4 / QUADS; // of one invocation, and those of a block
    uint first_row = gl_WorkGroupID.x * ROWS, part = gl_LocalInvocationID.x % SHARING;
    float sums[ROWS];
    [[unroll]] for (uint row = 0; row < ROWS; row++)
        sums[row] = 0.0;
    for (uint block = gl_LocalInvocationID.x / SHARING; block < n; block += THREADS / SHARING) {
        [[unroll]] for (uint i = 0; i < QUADS; i++) {
            uint quad = part * QUADS + i, at = block * BLOCK + 4 * quad;
            vec4 factors = vec4(b[at], b[at + 1], b[at + 2], b[at + 3]);
            [[unroll]] for (uint row = 0; row < ROWS; row++)
                sums[row] += dot(dequantize(start_of_row(first_row + row) + block, quad), factors);
        }
    }
    [[unroll]] for (uint row = 0; row < ROWS; row++) {
        float sum = reduce(sums[row], false);
        if (gl_LocalInvocationID.x == 0)
            results[first_row + row] = sum;
    }
}
