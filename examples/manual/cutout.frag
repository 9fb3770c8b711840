#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in vec4 tint;
layout(location = 0) out vec4 color;
void main() {
    if (tint.a < 0.5)
        demote;
    color = fwidth(tint);
}
