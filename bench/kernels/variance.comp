// The variance of a row for each workgroup, by two reductions.
#version 450
#include "data.glsl"
#include "reduce.glsl"

layout(constant_id = 0) const uint EACH = 1;

void main() {
    uint first = start_of_row(gl_WorkGroupID.x) + gl_LocalInvocationID.x;
    float values[EACH], sum = 0.0, squares = 0.0;
    [[unroll]] for (uint i = 0; i < EACH; i++) {
        values[i] = a[first + i * THREADS];
        sum += values[i];
    }
    float mean = reduce(sum, false) / float(EACH * THREADS);
    [[unroll]] for (uint i = 0; i < EACH; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    squares = reduce(squares, false);
    if (gl_LocalInvocationID.x == 0)
        results[gl_WorkGroupID.x] = squares / float(EACH * THREADS);
}
