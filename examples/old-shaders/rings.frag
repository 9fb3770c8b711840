#version 130
// Rings around a point, in the colours of palette.frag, with which it is linked.
vec3 palette(int ring);

uniform vec2 centre = vec2(24.0, 40.0);
uniform mat2 squash = mat2(1.0, 0.25, 0.0, 1.5);

int ring_at(vec2 place, out float across)
{
    float radius = length(squash * (place - centre));
    int ring = 0;
    for (float width = 2.0; ring < 9; ring++, width += 1.5) {
        across = radius / width;
        if (radius < width)
            break;
        radius -= width;
    }
    return ring;
}

void main()
{
    float across;
    int ring = ring_at(gl_FragCoord.xy, across);
    if (ring == 9)
        discard;
    gl_FragColor = vec4(mix(palette(ring), palette(ring + 1), smoothstep(0.7, 1.0, across)), 1.0);
}
