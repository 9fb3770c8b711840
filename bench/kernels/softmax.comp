// The mean of a row of b for each workgroup, weighted by the softmax of that row of a.
#version 450
#include "data.glsl"
#include "reduce.glsl"

layout(constant_id = 0) const uint STEP = 1;
layout(constant_id = 1) const bool IS_MASKED = false;

float score(uint at) {
    if (IS_MASKED && (bits[at] & 7) == 0)
        return -1000.0;
    return 4.0 * a[at];
}

void main() {
    uint first = start_of_row(gl_WorkGroupID.x) + gl_LocalInvocationID.x, end = first + 8 * n;
    float top = -1000.0, weights = 0.0, sum = 0.0;
    for (uint at = first; at < end; at += STEP * THREADS) {
        [[unroll]] for (uint i = 0; i < STEP; i++)
            top = max(top, score(at + i * THREADS));
    }
    top = reduce(top, true);
    for (uint at = first; at < end; at += STEP * THREADS) {
        [[unroll]] for (uint i = 0; i < STEP; i++) {
            float weight = exp(score(at + i * THREADS) - top);
            weights += weight;
            sum += weight * b[at + i * THREADS];
        }
    }
    float mean = reduce(sum, false) / reduce(weights, false);
    if (gl_LocalInvocationID.x == 0)
        results[gl_WorkGroupID.x] = mean;
}
