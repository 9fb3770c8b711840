// A matrix product, with one element for each invocation.
#version 450
#include "data.glsl"

layout(constant_id = 0) const uint STEP = 1;

void main() {
    uint row = gl_GlobalInvocationID.x / n, column = gl_GlobalInvocationID.x % n;
    float sum = 0.0;
    for (uint k = 0; k < n; k += STEP) {
        [[unroll]] for (uint i = 0; i < STEP; i++)
            sum += a[row * n + k + i] * b[(k + i) * n + column];
    }
    results[row * n + column] = sum;
}
