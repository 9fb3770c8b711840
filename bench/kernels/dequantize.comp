// Each invocation unpacks some blocks, and adds them to its results.
#version 450
#include "data.glsl"
#include "blocks.glsl"

void main() {
    uint first = gl_GlobalInvocationID.x * BLOCK;
    for (uint row = 0; row < n / 4; row++) {
        [[unroll]] for (uint quad = 0; quad < BLOCK / 4; quad++) {
            vec4 weights = dequantize(start_of_row(row) + gl_GlobalInvocationID.x, quad);
            [[unroll]] for (uint i = 0; i < 4; i++)
                results[first + 4 * quad + i] += weights[i];
        }
    }
}
