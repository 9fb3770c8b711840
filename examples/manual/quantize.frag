#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(id = 116) float quantizeToHalf(float x);
layout(location = 0) in float fine;
layout(location = 0) out float coarse;

void main() {
    coarse = quantizeToHalf(fine);
}
