#version 450
#include "lighting.glsl"

layout(constant_id = 0) const int LIGHTS = 4;

layout(set = 0, binding = 0) uniform Scene {
    vec3 eye;
    Light lights[LIGHTS];
};
layout(set = 1, binding = 0) uniform sampler2D albedo;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 color;

void main()
{
    vec4 base = texture(albedo, uv);
    if (base.a < 0.5)
        discard;

    vec3 light = vec3(0.05);
    for (int i = 0; i < LIGHTS; i++)
        light += shade(lights[i], position, normalize(normal), normalize(eye - position), 32.0);
    color = vec4(base.rgb * light, 1.0);
}
