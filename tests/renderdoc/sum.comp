#version 450
#extension GL_GOOGLE_include_directive : require
#include "twice.glsl"
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { float values[]; };

void main() {
    uint index = gl_GlobalInvocationID.x;
    vec2 pair = vec2(values[index], 0.5);
    float total = 0.0;
    for (int i = 0; i < int(values[2]); i++) {
        float term = twice(pair.x + float(i));
        if (term > 5.0)
            total += term;
        values[8] = total;
    }
    values[4 + index] = total * pair.y;
}
