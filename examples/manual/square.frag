#version 450
layout(location = 0) in float x;
layout(location = 0) out vec2 color;

float square(float v) { return v * v; }

void main() {
    float a = x;
    while (a < 9.0)
        a = square(a);
    color = vec2(a, a > 20.0 ? 1.0 : 0.0);
}
