#pragma once

struct Light {
    vec3 position;
    float range;
    vec3 color;
};

vec3 shade(Light light, vec3 position, vec3 normal, vec3 view, float gloss)
{
    vec3 toLight = light.position - position;
    float falloff = 1.0 - smoothstep(0.0, light.range, length(toLight));
    vec3 direction = normalize(toLight);
    float diffuse = max(dot(normal, direction), 0.0);
    float specular = pow(max(dot(normal, normalize(direction + view)), 0.0), gloss);
    return light.color * falloff * (diffuse + specular);
}
