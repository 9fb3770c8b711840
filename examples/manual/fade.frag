#version 450
#define CUTOFF (1.0 / 4.0)
layout(location = 0) in float alpha;
layout(location = 0) out float shade;

void main() {
    float a = alpha;
    if (a < CUTOFF)
        discard;
    shade = a * 1.0;
}
