// Each invocation rounds a row to 4 bits, block by block, and says how far off that is.
#version 450
#include "data.glsl"

const uint EACH = 16;

void widen(inout vec2 range, float value) { range = vec2(min(range.x, value), max(range.y, value)); }

float error_of(uint first) {
    float values[EACH], error = 0.0;
    vec2 range = vec2(1.0, -1.0);
    [[unroll]] for (uint i = 0; i < EACH; i++) {
        values[i] = a[first + i];
        widen(range, values[i]);
    }
    float step = (range.y - range.x) / 15.0;
    [[unroll]] for (uint i = 0; i < EACH; i++)
        error += abs(range.x + step * round((values[i] - range.x) / step) - values[i]);
    return error;
}

void main() {
    float error = 0.0;
    for (uint block = 0; block < n / 2; block++)
        error += error_of(start_of_row(gl_GlobalInvocationID.x) + block * EACH);
    results[gl_GlobalInvocationID.x] = error;
}
