#version 430 compatibility
subroutine float Falloff(float x);
subroutine(Falloff) float linear(float x) { return x; }
subroutine uniform Falloff falloff;
layout(std140, row_major) uniform Bones { mat4x3 bones[2]; };
uniform vec2 range = vec2(0.5, -2.0);
in int bone;
out float shade;

void main()
{
    shade = falloff(range.x) * gl_NormalScale;
    gl_Position = vec4(bones[bone] * gl_Vertex, 1);
}
