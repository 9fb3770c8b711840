#version 130
struct shade {
    float brightness;
    vec3 hue;
};

const shade shades[2] = shade[](shade(1.0, vec3(1.0, 0.6, 0.2)), shade(0.6, vec3(0.2, 0.4, 1.0)));

vec3 palette(int ring)
{
    vec3 color = shades[ring % 2].brightness * shades[ring % 2].hue;
    switch (ring / 2) {
    case 1:
        color.rg = color.gr;
        break;
    case 3:
        color = color.gbr;
    }
    return color;
}
