#version 430
layout(binding = 1, offset = 4) uniform atomic_uint drawn;
layout(std430, binding = 1) buffer Log { float entries[]; } log;
uniform sampler2D ramp;
uniform bool is_on = true;
in float shade;
out vec4 color;

void main()
{
    log.entries[atomicCounterIncrement(drawn)] = shade;
    color = is_on ? texture(ramp, vec2(shade)) : vec4(0);
}
